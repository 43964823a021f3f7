import fc from "fast-check";
import { MCP_PREFIX } from "../../conversation/mcp-name";
import { sameJson } from "../../json/difference";
import { own } from "../../json/record";
import { shown } from "../../json/schema";
import type { ToolCall, Translation } from "../../mapping/tool-mapping";
import { CaseSkipped } from "../case";
import { expectThat } from "../expect";
import { law, type Law } from "./law";
import { leavesOf } from "./mapping-probes";
import { goes, sourceNames, type ToolSide } from "./tool-side";
import { translate } from "./translate";

const SHELLS = ["Bash", "PowerShell"];
/** Claude's tools that can do each other's work. A shell can do any tool's. */
const FAMILIES = [
  ["Edit", "MultiEdit", "NotebookEdit", "Write"],
  ["Glob", "Grep"],
  ["Agent", "Task"],
  ["Read"],
  SHELLS,
];
/** Claude's arguments that say what a call acts on. A policy judges a call by them. */
const SUBJECTS = ["file_path", "notebook_path", "path", "command", "url"];
/** The names that hosts give to an argument that makes a call harmless. */
const DRY_RUN = /^(dry[_-]?run|preview|simulate)$/i;

/** The laws that keep one tool's way back honest. */
export function wayBackLaws(side: ToolSide): Law[] {
  const laws = side.direction === "toHost" ? [outAndBackLaw(side)] : [subjectLaw(side), dryRunLaw(side)];
  return [...laws, ...oneWayLaws(side)];
}

/** Whether a call was left as it is, but for the name of an MCP tool. */
export function passedThrough(call: ToolCall, { calls }: Translation): boolean {
  return (
    calls.length === 1 &&
    calls.every(({ name, input }) => (name === call.name || name.startsWith(MCP_PREFIX)) && sameJson(input, call.input))
  );
}

function textOf(value: unknown): string {
  return leavesOf(value)
    .filter((leaf) => typeof leaf === "string")
    .join("\n");
}

/** Runs of letters and digits, which survive quoting, escaping and patches. */
function wordsOf(value: unknown): string[] {
  return textOf(value).match(/[\p{L}\p{N}]+/gu) ?? [];
}

function inputsOf(calls: readonly ToolCall[]): unknown[] {
  return calls.map(({ input }) => input);
}

function areEquivalent(side: ToolSide, cameBackAs: string): boolean {
  if (cameBackAs === side.name || SHELLS.includes(cameBackAs)) return true;
  const familyOf = (name: string) => FAMILIES.find((family) => family.includes(name));
  if (familyOf(side.name) && familyOf(cameBackAs)) return familyOf(side.name) === familyOf(cameBackAs);
  // The suite can't know what other tools do, so there it takes the mapping's word, and checks only the arguments.
  const { oneWay, sharesHost, host } = side.tool;
  const twin = side.mapping.tools.find((tool) => tool.claude === cameBackAs && tool.host === host);
  return twin !== undefined && Boolean(oneWay ?? sharesHost ?? twin.sharesHost ?? twin.oneWay);
}

/** It is tried whatever `oneWay`, `sharesHost` or the fidelity say: a way back that exists must make sense. */
function outAndBackLaw(side: ToolSide): Law {
  return law({
    ...side.about(
      "way-back",
      "MAP-13",
      "out and back, it is the same tool or an equivalent, with its paths, commands and text",
    ),
    ...side.trials("plain", 16),
    async check({ call, context }, ask) {
      side.requireValid(call);
      const out = await translate(ask, "toHost", call, context);
      const back: ToolCall[] = [];
      for (const hostCall of out.calls) {
        const translation = await translate(ask, "toClaude", hostCall, context);
        if (translation.fidelity === "unsupported") throw new CaseSkipped("no generated call has a way back");
        if (hostCall.name === call.name || !passedThrough(hostCall, translation)) back.push(...translation.calls);
      }
      if (back.length === 0) throw new CaseSkipped("no generated call has a way back");
      const journey = `${shown(call)} went out as ${shown(out.calls)}, and came back as ${shown(back)}`;
      expectThat(
        back.some(({ name }) => areEquivalent(side, name)),
        () => `${journey}, which is another tool`,
      );

      const sent = wordsOf(inputsOf(out.calls));
      for (const [argument, value] of Object.entries(call.input)) {
        const isSubject = SUBJECTS.includes(argument);
        const isRequired = side.required.includes(argument);
        const isDropped = side.isCosmetic(argument) || side.isIgnored(argument);
        if (!isSubject && (!isRequired || side.isCosmetic(argument))) continue;
        // Short words turn up in a translation by chance.
        const words = wordsOf(value).filter((word) => word.length > 3);
        const reached = words.filter((word) => sent.includes(word));
        expectThat(
          !(isSubject && isDropped) || words.length === 0 || reached.length > 0,
          () => `${journey}: ${argument} says what the call acts on, so it can't be cosmetic or ignored`,
        );
        // A required argument must come back in its own place, or old and new text could change places unseen.
        const places = back.map(({ name, input }) => {
          const hasPlace = isRequired && (name === call.name || (isSubject && Object.hasOwn(input, argument)));
          return hasPlace ? own(input, argument) : input;
        });
        const lost = reached.find((word) => !textOf(places).includes(word));
        expectThat(lost === undefined, () => `${journey}: ${argument} lost ${shown(lost)}`);
      }
    },
  });
}

/** It starts from the host, so it also reaches tools that only map back. */
function subjectLaw(side: ToolSide): Law {
  return law({
    ...side.about("subject", "MAP-13", "what the call acts on is taken from the host's call"),
    ...side.trials("plain", 10),
    async check({ call, context }, ask) {
      side.requireValid(call);
      const { calls } = await translate(ask, "toClaude", call, context);
      if (calls.length === 0) throw new CaseSkipped("every generated call is unsupported");
      const isFreeText = (argument: string) => own(side.parameters[argument], "enum") === undefined;
      const needed = side.required.filter(isFreeText).flatMap((argument) => wordsOf(own(call.input, argument)));
      if (needed.length === 0) return;
      const journey = `${shown(call)} came back as ${shown(calls)}`;
      const isFromCall = (value: unknown) => wordsOf(call.input).some((word) => textOf(value).includes(word));
      expectThat(isFromCall(inputsOf(calls)), () => `${journey}, which has none of its text`);
      // A search may be given a folder that the host's call left out, so `path` need not come from the call.
      for (const argument of SUBJECTS.filter((name) => name !== "path")) {
        const values = calls.map(({ input }) => own(input, argument));
        expectThat(
          wordsOf(values).length === 0 || isFromCall(values),
          () => `${journey}, whose ${argument} is made up`,
        );
      }
    },
  });
}

function dryRunLaw(side: ToolSide): Law {
  const known = Object.keys(side.parameters).filter((name) => DRY_RUN.test(name));
  const unknown = ["dryRun", "dry_run"].find((name) => !side.isKnown(name)) ?? "x_dry_run";
  const names = [...new Set(side.entries.flatMap((tool) => sourceNames(tool, "toClaude")))];
  const listed = names.flatMap((name) => side.examples(name));
  return law({
    ...side.about("dry-run", "MAP-14", "an argument that may make the call harmless is never dropped"),
    listed,
    derivesInputs: true,
    runs: listed.length + 8 * names.length,
    inputs: () => fc.oneof(...names.map((name) => side.samples("plain", side.examples(name), name))),
    async check({ call, context }, ask) {
      const back = (more: ToolCall["input"]) =>
        translate(ask, "toClaude", { ...call, input: { ...call.input, ...more } }, context);
      if ((await back({})).fidelity === "unsupported") throw new CaseSkipped("every generated call is unsupported");
      const { calls } = await back({ [unknown]: true });
      expectThat(
        calls.every(({ input }) => own(input, unknown) === true),
        () => `with ${unknown}: true added, it is neither unsupported nor in each of ${shown(calls)}`,
      );
      for (const argument of known) {
        const real = await back({ [argument]: false });
        const dry = await back({ [argument]: true });
        expectThat(
          dry.fidelity !== "exact" || !sameJson(dry.calls, real.calls),
          () => `${argument}: true is dropped, yet ${shown(dry.calls)} is called exact`,
        );
      }
    },
  });
}

/** The laws leave out the direction that a one-way tool lacks, so that direction must really not be there. */
function oneWayLaws(side: ToolSide): Law[] {
  const lacking = side.direction === "toHost" ? "toClaude" : "toHost";
  const isCovered = side.mapping.tools.some(
    (tool) => goes(tool, lacking) && sourceNames(tool, lacking).includes(side.target),
  );
  if (isCovered) return [];
  return [
    law({
      id: `${side.id}/one-way/${side.target}`,
      description: `${side.target} is not translated, as oneWay says`,
      requirements: ["MAP-13"],
      derivesInputs: true,
      ...side.trials("plain", 8),
      async check({ call, context }, ask) {
        const { calls } = await translate(ask, side.direction, call, context);
        const reached = calls.find(({ name }) => name === side.target) ?? { name: side.target, input: {} };
        const translation = await translate(ask, lacking, reached);
        expectThat(
          translation.fidelity === "unsupported" || passedThrough(reached, translation),
          () => `${shown(reached)} becomes ${shown(translation.calls)}, though oneWay is "${side.direction}"`,
        );
      },
    }),
  ];
}
