import { shorten } from "../../text/printable";
import type { Action, CommandForms } from "../action";
import { hasRole, readInvocation, valuesOf, type Invocation } from "./invocation";
import type { Folders } from "../paths";
import { parsePowerShell, scriptForPowerShell } from "../powershell/syntax";
import { ShellFiles } from "./files";
import { otherSpelling } from "./other-spelling";
import { opensPrompt } from "./prompts";
import { parseShell, type ShellCommand } from "./syntax";
import type { ShellWord } from "./word";
import type { Vocabulary } from "../vocabulary";

/** Past this, a command is not looked into any further, and no pattern allows it. */
const MAX_DEPTH = 32;
/** No more words than these are read of one call. A word counts again inside each wrapper. */
const MAX_WORDS = 10_000;
/** Claude Code asks about a longer command, whatever the rules say. */
const MAX_ALLOWED_LENGTH = 10_000;

const joined = (words: readonly ShellWord[], form: "text" | "value") => words.map((word) => word[form]).join(" ");
const distinct = (texts: string[]) => texts.filter((text, index) => texts.indexOf(text) === index);
const quoted = (text: string) => JSON.stringify(shorten(text, 200));

/** What a script does, as far as that does not depend on the project's root. */
interface ReadScript {
  actions: readonly Action[];
  files: ShellFiles;
}

/** The guard and each policy ask about the same call in turn. A reading is pure, so the last one is kept for them. */
let last: { given: readonly unknown[]; script: ReadScript } | undefined;

/** Each simple command of a shell command, behind wrappers and inside other shells too, and each file that it opens. */
export function shellActions(source: string, folders: Folders, vocabulary: Vocabulary, parse = parseShell): Action[] {
  const given = [source, folders.cwd, folders.home, vocabulary, parse] as const;
  if (!last?.given.every((value, index) => value === given[index])) last = { given, script: readScript(...given) };
  const { actions, files } = last.script;
  return actions.concat(files.actions(folders.project ?? folders.cwd));
}

function readScript(
  source: string,
  cwd: string,
  home: string,
  vocabulary: Vocabulary,
  parse: typeof parseShell,
): ReadScript {
  const actions: Action[] = [];
  const files = new ShellFiles(cwd, home);
  let wordsRead = 0;
  const addUnknown = (label: string) => actions.push({ label, needed: true });

  /**
   * Gives all that the script runs.
   *
   * @param within - The commands that it stands in. A rule that spells one of those out exactly allows all inside it.
   */
  function addScript(text: string, within: string[], depth: number, parseScript = parseShell): Invocation[] {
    const script = parseScript(text);
    if (script.isCutShort)
      actions.push({ label: "a script that is too long or too deeply nested to read", needed: true, hides: "always" });
    if (!script.isKnown || script.commands.length === 0)
      addUnknown(`${quoted(text)}, which does not parse, or works something out as it runs`);
    for (const { access, word } of script.files) files.addRedirection(access, word);
    const runs = new Map(script.commands.map((command) => [command, addCommand(command, within, depth)]));
    const runBy = (commands: readonly ShellCommand[] = []) => commands.flatMap((command) => runs.get(command)!);
    const pipelines = script.pipelines.map((stages) => stages.map(runBy));
    // `sh <(curl …)` does what `curl … | sh` does.
    for (const [{ substituted }, own] of runs)
      if (own.some(({ facts }) => facts.shell)) pipelines.push([runBy(substituted), own]);
    for (const pipeline of pipelines) actions.push({ label: `a pipeline in ${quoted(text)}`, needed: false, pipeline });
    const command = { any: [text.trim()], safe: [], exact: [] };
    actions.push({ label: `the line ${quoted(text)}`, needed: false, command, isLine: true });
    return [...runs.values()].flat();
  }

  /**
   * Gives the command, and all that it runs in turn.
   *
   * @param isCovered - The allow of the runner that starts it is enough.
   */
  function addCommand(given: ShellCommand, within: string[], depth: number, isCovered = false): Invocation[] {
    if (depth > MAX_DEPTH) {
      actions.push({ label: `a command that is nested over ${MAX_DEPTH} levels deep`, needed: true, hides: "always" });
      return [];
    }
    const { assignments, words, stdin } = given;
    if (wordsRead > MAX_WORDS) return [];
    wordsRead += assignments.length + words.length;
    if (wordsRead > MAX_WORDS) {
      actions.push({ label: `a script of over ${MAX_WORDS} words`, needed: true, hides: "always" });
      return [];
    }
    const invocation = readInvocation(withoutBrackets(words), vocabulary);
    const { program, facts, operands, wrapped } = invocation;
    const written = given.written ?? joined([...assignments, ...words], "text");
    const isSafe = ({ value }: ShellWord) => vocabulary.isSafeAssignment(value);
    const isPlain = assignments.every(isSafe);
    const isRisky =
      facts.exactOnly || words[0]?.isGlob || hasRole(invocation, "risky") || (facts.assigns && !operands.every(isSafe));
    const command = formsOf(given, invocation, { isPlain, isRisky: Boolean(isRisky) }, [...within, written]);
    const isTransparent =
      facts.wraps === "transparently" && wrapped.length > 0 && !/[\\/]/.test(words[0]!.value) && isPlain && !isRisky;
    const label = `the command ${quoted(written)}${isRisky ? ", which needs a rule with no *" : ""}`;
    actions.push({ label, needed: !isTransparent && !given.restates && (!isCovered || Boolean(isRisky)), command });

    // A variable could hold an option or a path, unless it is only printed. The first word of printf could be `-v`.
    const printed = facts.printsOnly && !words[0]!.isDynamic ? words.slice(program === "echo" ? 1 : 2) : wrapped;
    const variable = [...assignments, ...words].find((word) => word.isDynamic && !printed.includes(word));
    if (variable) addUnknown(`${quoted(variable.text)}, whose value is known only when it runs`);
    if (facts.changesFolder) files.changeFolder(invocation, depth === 0 && given.gatesTheRest === true);
    if (facts.appliesPatch) files.addPatch(operands, stdin, command);
    else files.addCommand(invocation, command);

    if (!given.isFed && opensPrompt(invocation, words)) {
      const label = `what is typed into ${quoted(written)}. Give it a script to run`;
      actions.push({ label, needed: false, hides: "when typed" });
    }

    const forPowerShell = scriptForPowerShell(program, words);
    const respelt = given.restates === "name" ? undefined : otherSpelling(invocation, words);
    const scripts = scriptsOf(invocation, stdin);
    const inner = [...invocation.commands, ...(facts.wraps === "as a script" || wrapped.length === 0 ? [] : [wrapped])];
    // A shell with neither a script nor a file runs whatever is piped into it.
    if (facts.shell && scripts.length === 0 && operands.length === 0) addUnknown(`what is piped into ${program}`);
    // The outer shell puts a variable's value into the script, where it is code.
    if (facts.wraps === "as a script" && wrapped.some(({ isDynamic }) => isDynamic))
      addUnknown(`the script of ${quoted(written)}`);
    const runs = [invocation];
    for (const one of inner) {
      const innerCommand = { ...splitAssignments(one), stdin, isFed: given.isFed };
      runs.push(...addCommand(innerCommand, command.exact, depth + 1, facts.wraps === "as a runner"));
    }
    if (respelt) {
      const restated = { assignments, words: respelt, stdin, isFed: true, restates: "name" as const };
      runs.push(...addCommand(restated, command.exact, depth + 1));
    }
    for (const script of scripts) runs.push(...addScript(script, command.exact, depth + 1));
    if (forPowerShell) runs.push(...addScript(forPowerShell, command.exact, depth + 1, parsePowerShell));
    return runs;
  }

  addScript(source, [], 0, parse);
  if (source.length > MAX_ALLOWED_LENGTH) addUnknown(`a command of over ${MAX_ALLOWED_LENGTH} characters`);
  return { actions, files };
}

function formsOf(
  { assignments, words, aliases }: ShellCommand,
  invocation: Invocation,
  { isPlain, isRisky }: { isPlain: boolean; isRisky: boolean },
  exact: string[],
): CommandForms {
  const plain = spellings(words);
  const whole = assignments.length === 0 ? plain : spellings([...assignments, ...words]);
  const unbracketed = withoutBrackets(words);
  const bare = unbracketed === words ? plain : spellings(unbracketed);
  const byProgram = `${invocation.program} ${joined(words.slice(1), "value")}`.trim();
  const safe = isPlain ? [...whole.safe, ...plain.safe, ...bare.safe] : whole.safe;
  const forms = {
    any: distinct([...whole.any, ...plain.any, byProgram]),
    safe: isRisky ? [] : distinct(safe),
    exact,
    invocation,
    words,
  };
  if (!aliases) return forms;
  const posixTwin = joined(words, "value");
  return { ...forms, any: [...forms.any, ...aliases], safe: isRisky ? [] : aliases, posixTwin };
}

/** As written, and without quotes. For an allow, `"npm test"` as one word is not `npm test`. */
function spellings(words: readonly ShellWord[]): Pick<CommandForms, "any" | "safe"> {
  const text = joined(words, "text");
  const any = words.every((word) => word.text === word.value) ? [text] : [text, joined(words, "value")];
  return { any, safe: words.some(({ value }) => /^$|\s/.test(value)) ? [text] : any };
}

/** `[ -f x ]` is `test -f x`. */
function withoutBrackets(words: readonly ShellWord[]): readonly ShellWord[] {
  if (words[0]?.value !== "[" || words.at(-1)!.value !== "]") return words;
  return [{ ...words[0], text: "test", value: "test" }, ...words.slice(1, -1)];
}

/** A wrapper such as `env` takes assignments before its command. */
function splitAssignments(words: readonly ShellWord[]): Pick<ShellCommand, "assignments" | "words"> {
  const start = words.findIndex(({ value }) => !/^\w+=/.test(value));
  return start < 0
    ? { assignments: [...words], words: [] }
    : { assignments: words.slice(0, start), words: words.slice(start) };
}

function scriptsOf(invocation: Invocation, stdin: readonly string[]): string[] {
  const { facts, options, operands, wrapped } = invocation;
  const scripts = valuesOf(invocation, "script").map(({ value }) => value);
  if (facts.wraps === "as a script") return [...scripts, joined(wrapped, "value")];
  if (!facts.shell || scripts.length > 0) return scripts;
  // A shell's `-c` is a flag, which makes its first operand the script.
  const takesScript = options.some(({ names }) => names.includes("-c"));
  return takesScript ? operands.slice(0, 1).map(({ value }) => value) : [...stdin];
}
