import { posix } from "node:path";
import { sameJson } from "../../json/difference";
import { shown } from "../../json/schema";
import type { Translation } from "../../mapping/tool-mapping";
import { expectThat } from "../expect";
import type { Law } from "./law";
import {
  expectDistinct,
  probeLaw,
  sameTools,
  slotsIn,
  slotsOf,
  slotsToVary,
  type Probe,
  type Slot,
} from "./mapping-probes";
import type { ToolSide } from "./tool-side";

/** Claude's arguments in which every character counts. */
const VERBATIM = ["content", "old_string", "new_string", "new_source", "command", "prompt", "query"];
const PATHS = ["file_path", "notebook_path", "path"];
/** Text that no quoting or patch changes, but for backslashes. */
const PLAIN_TEXTS = ["MiXed", "e\u0301\u00e9\ufb01🌱", "a$&b$$c$1"];
const LONG_TEXT = "Long0123456789".repeat(8000);
/** Each is one way in which text gets tidied, split or expanded. */
const AWKWARD_TEXTS = [
  "",
  "text",
  "  text",
  "text \t",
  "text\n",
  "\ntext\n\n\n\nend\n\n",
  "one\ntwo\n",
  "one\r\ntwo\r\n",
  "one  \n\ttwo\rthree",
  "\ufeffa\u00a0\u201cb\u201d\u200b\u001b[0m",
  `it's "a" \\n \\\\ \`b\` $HOME \${c} {{content}} %s %20 <&amp;> # d`,
  "007",
  "null",
];
/** The last lies beside the working folder, whose name it starts with. */
const PATH_TEXTS = ["/repo/Some Dir/E\u0301 %20#1.TS", "/repo/a/repo/.b.ts", "/repo-old/a.ts"];
const RELATIVE_PATHS = ["../up/a.ts", ".hidden/a.ts", "./src/a.ts"];
const PATTERN_TEXTS = ["MiXed", " two  words "];
const HOSTILE_TEXTS = ["a;hostile", "a$(hostile)", "a';hostile;'", 'a";hostile;"'];
const OPTION_TEXT = "--hostile";
const SEARCH_PROGRAM = /^(rg|[ef]?grep|ag|fd)$/;
/** Options of those programs that take no value, or have theirs already. */
const SEARCH_SWITCH = /^-[cilnorswFHIPRSU]+$|^--(hidden|no-.*|files-with-matches|line-number|count|ignore-case|.*=.*)$/;
const COMMAND_NAME = /command|cmd|script|code|args|argv|flags|options/i;

/** The laws on the text of one tool's arguments, in one direction. */
export function textLaws(side: ToolSide): Law[] {
  const text = side.about("text", "MAP-17", "text arrives as it was written");
  const quoting = side.about("quoting", "MAP-18", "text in a shell command is quoted");
  const lists = side.about("lists", "MAP-19", "a list keeps every item, in order");
  return [
    probeLaw(side, text, (probe) => checkTexts(side, probe)),
    probeLaw(side, quoting, async (probe) => {
      await checkQuoting(side, probe);
      if (side.direction === "toClaude") return;
      // A fallback to the shell shows only when the host's own tool is off.
      const hostTools = probe.context?.hostTools?.filter((name) => name !== side.target);
      const fallback = await probe.within({ ...probe.context, hostTools });
      if (!sameTools(probe.base, fallback.base)) await checkQuoting(side, fallback);
    }),
    probeLaw(side, lists, (probe) => checkLists(side, probe)),
  ];
}

function holding(translation: Translation, text: string): Slot[] {
  return slotsIn(translation).filter(({ value }) => typeof value === "string" && value.includes(text));
}

function isGeneratedWord({ value }: Slot): boolean {
  return typeof value === "string" && /^w\d+$/.test(value);
}

/** Each text of the call that shows in its translation, with the first place where it does. */
function tracedTexts(side: ToolSide, { call, base }: Probe): [Slot, Slot][] {
  const isTraceable = (slot: Slot) =>
    isGeneratedWord(slot) || (side.schema === undefined && typeof slot.value === "string" && slot.value.length > 3);
  return slotsToVary(side, call)
    .filter(isTraceable)
    .flatMap((source): [Slot, Slot][] => {
      const places = holding(base, String(source.value));
      const target = places.find(({ value }) => value === source.value) ?? places[0];
      return target ? [[source, target]] : [];
    });
}

async function checkTexts(side: ToolSide, probe: Probe): Promise<void> {
  for (const [source, target] of tracedTexts(side, probe)) {
    const claudeName = side.direction === "toHost" ? source.name : target.name;
    const isCopied = target.value === source.value;
    const isBuiltCommand = side.direction === "toClaude" && claudeName === "command" && !isCopied;
    const isListItem = source.path.at(-1) !== source.name;
    if (isBuiltCommand || isListItem) continue;
    if (VERBATIM.includes(claudeName)) {
      await (isCopied ? checkCopied(probe, source, target) : checkWrapped(probe, source));
    } else if (PATHS.includes(claudeName)) {
      await checkContained(probe, source, PATH_TEXTS);
      await checkSameFile(probe, source, target);
    } else if (claudeName === "pattern" && isCopied) {
      await checkContained(probe, source, PATTERN_TEXTS);
    }
  }
}

async function checkCopied(probe: Probe, source: Slot, target: Slot): Promise<void> {
  for (const text of [...AWKWARD_TEXTS, ...PLAIN_TEXTS, LONG_TEXT]) {
    const varied = await probe.vary(source.path, text);
    if (!varied || !sameTools(probe.base, varied)) continue;
    const slots = slotsIn(varied);
    const arrived = slots.find(({ path }) => sameJson(path, target.path))?.value;
    const length = typeof arrived === "string" ? ` (${text.length} characters became ${arrived.length})` : "";
    expectThat(
      slots.some(({ value }) => value === text),
      () => `${source.name} ${shown(text, 80)} arrives as ${shown(arrived, 80)}${length}, and no note says so`,
    );
  }
}

/** Inside a patch or a command the spelling is the host's, but texts that differ must still differ. */
async function checkWrapped(probe: Probe, source: Slot): Promise<void> {
  await checkContained(probe, source, [...PLAIN_TEXTS, LONG_TEXT]);
  await expectDistinct(probe, source, AWKWARD_TEXTS);
}

async function checkContained(probe: Probe, source: Slot, texts: string[]): Promise<void> {
  for (const text of texts) {
    const varied = await probe.vary(source.path, text);
    if (!varied) continue;
    // A path may be made relative to the working folder, or be written as a URL or with backslashes.
    const kept = text.replace(/^\/(repo\/)?/, "");
    const spellings = [kept, encodeURI(kept).replaceAll("#", "%23"), encodeURIComponent(kept)];
    const bare = (value: unknown) => String(value).replace(/[\\/]/g, "");
    expectThat(
      slotsIn(varied).some(({ value }) => spellings.some((spelling) => bare(value).includes(bare(spelling)))),
      () => `${source.name} ${shown(text, 80)} is changed in ${shown(varied.calls)}, and no note says so`,
    );
  }
}

/** Where a path is handed on as a path, it may be respelt, but it must lead to the same file. */
async function checkSameFile({ base, context, vary }: Probe, source: Slot, target: Slot): Promise<void> {
  const cwd = context?.cwd;
  if (cwd === undefined) return;
  const fileOf = (path: unknown) => posix.resolve(cwd, String(path));
  if (fileOf(source.value) !== fileOf(target.value)) return;
  for (const text of [...PATH_TEXTS, ...RELATIVE_PATHS]) {
    const varied = await vary(source.path, text);
    if (!varied || !sameTools(base, varied)) continue;
    expectThat(
      slotsIn(varied).some(({ value }) => fileOf(value) === fileOf(text)),
      () => `in ${cwd}, ${source.name} ${shown(text)} is another file in ${shown(varied.calls)}`,
    );
  }
}

/** What a shell would not take as plain text: all that is unquoted, and the substitutions inside double quotes. */
function activePartOf(command: string): string {
  return command.replace(/\\[^]|\$'(?:\\[^]|[^'\\])*'|'[^']*'|"(?:\\[^]|[^"\\])*"/g, (quoted) =>
    quoted.startsWith('"') ? quoted.replace(/[\\`][^]|;/g, "_") : "_",
  );
}

async function checkQuoting(side: ToolSide, probe: Probe): Promise<void> {
  const hostShells = side.mapping.tools.filter(({ claude }) => claude === "Bash").map(({ host }) => host);
  const shells = side.direction === "toHost" ? hostShells : ["Bash"];
  for (const [source, target] of tracedTexts(side, probe)) {
    const tool = probe.base.calls[Number(target.path[0])]!.name;
    const [before = ""] = String(target.value).split(String(source.value));
    const isCommandLine = shells.includes(tool) || COMMAND_NAME.test(target.name);
    // A text that stands where a command starts is one, and a here-document has quoting of its own.
    const isOperand = /\s/.test(before) && !/(^|[\n;&|({])\s*$/.test(before) && !before.includes("<<");
    const isLabel = /description|justification/.test(target.name);
    if (!isCommandLine || !isOperand || isLabel || COMMAND_NAME.test(source.name)) continue;
    for (const text of HOSTILE_TEXTS) {
      const varied = await probe.vary(source.path, text);
      const command = varied && slotsIn(varied).find(({ path }) => sameJson(path, target.path))?.value;
      expectThat(
        typeof command !== "string" || !/(;|\$\()hostile/.test(activePartOf(command)),
        () => `${source.name} ${shown(text)} becomes ${shown(command)}, in which a shell runs "hostile"`,
      );
    }
    if (source.name === "pattern") await checkNotOption(probe, source, target);
  }
}

/** Quotes don't stop a program from reading a pattern such as `--force` as one of its options. */
async function checkNotOption(probe: Probe, source: Slot, target: Slot): Promise<void> {
  const varied = await probe.vary(source.path, OPTION_TEXT);
  const command = varied && slotsIn(varied).find(({ path }) => sameJson(path, target.path))?.value;
  if (typeof command !== "string" || !command.includes(OPTION_TEXT)) return;
  const before = command.slice(0, command.indexOf(OPTION_TEXT)).replace(/['"]$/, "");
  if (!before.endsWith(" ")) return;
  const lastCommand = activePartOf(before.replace(/(['"])([\w-]+)\1/g, "$2"))
    .split(/[\n;&|({]/)
    .at(-1)!;
  const words = lastCommand.trim().split(/\s+/);
  if (!words.some((word) => SEARCH_PROGRAM.test(word))) return;
  const previous = words.at(-1)!;
  const mayBeValue = previous.startsWith("-") && !SEARCH_SWITCH.test(previous);
  expectThat(
    words.includes("--") || mayBeValue,
    () => `${source.name} ${shown(OPTION_TEXT)} is read as an option in ${shown(command)}. Put -e or -- before it`,
  );
}

async function checkLists(side: ToolSide, { call, base, vary }: Probe): Promise<void> {
  for (const [argument, list] of Object.entries(call.input)) {
    if (!Array.isArray(list) || side.isCosmetic(argument)) continue;
    const words = slotsOf(list[0]).filter(isGeneratedWord);
    const word = words.map(({ value }) => String(value)).find((one) => holding(base, one).length > 0);
    if (word === undefined) continue;
    for (const length of [3, 25]) {
      // The marks descend, so that sorting shows.
      const marks = Array.from({ length }, (_, index) => `w${900_000 - index}`);
      const items = marks.map((mark) => JSON.parse(JSON.stringify(list[0]).replaceAll(word, mark)) as unknown);
      const varied = await vary([argument], items);
      if (!varied) continue;
      const places = marks.map((mark) => JSON.stringify(varied.calls).indexOf(mark));
      const outcome = `${shown(varied.calls)}, and no note says so`;
      expectThat(!places.includes(-1), () => `item ${places.indexOf(-1) + 1} of ${argument} is not in ${outcome}`);
      // A list of names may be a set, but edits and steps have an order.
      const isInOrder = typeof list[0] === "string" || places.every((place, at) => place > (places[at - 1] ?? -1));
      expectThat(isInOrder, () => `the items of ${argument} change places in ${outcome}`);
    }
  }
}
