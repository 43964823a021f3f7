import { mapStrings } from "../../../json/map-strings";
import { shown } from "../../../json/schema";
import type { ToolCall } from "../../../mapping/tool-mapping";
import { causeOf } from "../../../text/cause";
import { CaseSkipped, type Ask, type Case, type Verdict } from "../../case";
import type { Declared } from "../../harness/protocol";
import { goes, sourceNames } from "../../laws/tool-side";
import { translate } from "../../laws/translate";
import type { CaseResult, NotChecked } from "../../report";
import { isIn } from "../../spec";
import type { HostResult, ListedTool } from "../host";
import type { HostRunner } from "../host-runner";
import { inScratchFolder } from "../scratch-folder";
import { ClaudeCalls, FILE_TOOLS } from "./claude-calls";
import { runTrial, type Finding, type Trial } from "./trial";
import { trialCalls, type Subject } from "./trial-calls";

/** The requirement that the way back is true of the real host. */
export const WAY_BACK = "HOST-3";

const SINCE = "1.2";
const ID_PREFIX = "host/way-back/";
/** After this many hangs or crashes, a tool is not called again. */
const MAX_BREAKS = 3;

/** A case for each of the host's tools that maps back to one of Claude's file tools or to Bash. */
export function wayBackCases(mapping: Declared, host: HostRunner): Case[] {
  return [...new Set(entriesOf(mapping).flatMap((tool) => sourceNames(tool, "toClaude")))].map((name) => ({
    id: ID_PREFIX + name,
    description: `what ${name} does to files on the host is in the calls that it maps back to`,
    requirements: [WAY_BACK],
    since: SINCE,
    run: (ask) => inScratchFolder({}, (folder) => checkTool(name, { mapping, host, ask, folder })),
  }));
}

/** The host's tools that have no such case. They are never called. */
export function neverMappedBack(
  tools: readonly ListedTool[],
  results: readonly CaseResult[],
  spec: string,
): NotChecked[] {
  const names = tools.map(({ name }) => name).filter((name) => !results.some(({ id }) => id === ID_PREFIX + name));
  if (names.length === 0 || !isIn(SINCE, spec)) return [];
  return [
    {
      cause: "host",
      what: `What these tools of the host do to files, since none maps to a file tool or Bash: ${names.join(", ")}`,
      how: "Map each that can read or change a file, with oneWay if Claude has no twin of it.",
    },
  ];
}

function entriesOf({ tools = [] }: Declared) {
  return tools.filter((tool) => goes(tool, "toClaude") && FILE_TOOLS.includes(tool.claude));
}

interface Setting {
  mapping: Declared;
  host: HostRunner;
  ask: Ask;
  folder: string;
}

async function checkTool(name: string, { mapping, host, ask, folder }: Setting): Promise<Verdict | void> {
  const tools = await host.tools();
  const listed = tools.find((tool) => tool.name === name);
  if (!listed) throw new CaseSkipped("the host does not offer the tool");
  const entries = entriesOf(mapping).filter((tool) => sourceNames(tool, "toClaude").includes(name));
  const schema = listed.inputSchema ?? entries.map(({ schemas }) => schemas?.host).find(Boolean);
  const context = { cwd: folder, hostTools: tools.map((tool) => tool.name) };
  const { trials, danger } = await planTrials({ name, schema, entries, mapping, context, ask }, folder);
  if (trials.length === 0) throw new CaseSkipped(danger ?? "each call that the suite could make is unsupported");

  const { findings, breaks } = await runTrials(trials, host, folder);
  const faulty = findings.find(({ faults }) => faults.length > 0);
  if (faulty) return failure(faulty.trial, faulty.faults, folder);
  const doubtful = findings.find(({ doubts }) => doubts.length > 0);
  if (doubtful && !findings.some(({ isSameChange }) => isSameChange))
    return failure(doubtful.trial, doubtful.doubts, folder);
  if (danger) throw new CaseSkipped(`with some arguments ${danger}`);
  if (breaks.length === MAX_BREAKS)
    throw new CaseSkipped(`the host gave no result: ${breaks[0]!.replaceAll(folder, "{root}")}`);
  if (!findings.some(({ tookEffect }) => tookEffect))
    throw new CaseSkipped("no call that the suite could make changed or returned a file");
}

/** Each trial has a folder of its own, so that a command in the background can't change the next one's files. */
async function planTrials(subject: Subject, folder: string): Promise<{ trials: Trial[]; danger?: string }> {
  const nameOf = (number: number) => `trial-${String(number).padStart(4, "0")}`;
  const differences = subject.entries.flatMap((tool) => Object.keys(tool.differences ?? {}));
  const trials: Trial[] = [];
  let firstDanger: string | undefined;
  for (const made of await trialCalls(subject, `${folder}/${nameOf(0)}`)) {
    const place = nameOf(trials.length + 1);
    const call = { ...made, input: mapStrings(made.input, (text) => text.replaceAll(nameOf(0), place)) };
    const translation = await translate(subject.ask, "toClaude", call, subject.context);
    // A policy asks about such a call, so nothing rests on its way back.
    if (translation.fidelity === "unsupported") continue;
    const claude = new ClaudeCalls(translation.calls, folder);
    const danger = claude.danger();
    firstDanger ??= danger;
    if (!danger) trials.push({ call, translation, claude, root: `${folder}/${place}`, differences });
  }
  return { trials, danger: firstDanger };
}

/** The trials share a session. An odd argument may break the host, which is no fault of the mapping's: it starts again. */
async function runTrials(trials: readonly Trial[], host: HostRunner, folder: string) {
  const findings: (Finding & { trial: Trial })[] = [];
  const breaks: string[] = [];
  const waiting = [...trials];
  const runWaiting = async (run: (call: ToolCall) => Promise<HostResult>) => {
    for (let trial = waiting.shift(); trial; trial = waiting.shift()) {
      const finding = await runTrial(trial, run);
      findings.push({ ...finding, trial });
      if (finding.faults.length > 0) waiting.length = 0;
    }
  };
  while (waiting.length > 0 && breaks.length < MAX_BREAKS)
    await host.withCalls(folder, runWaiting).catch((error: unknown) => breaks.push(causeOf(error)));
  return { findings, breaks };
}

function failure({ call, translation, root }: Trial, problems: string[], folder: string): Verdict {
  // The same run gives the same report, whatever its folders were called.
  const told = <T>(value: T) =>
    mapStrings(value, (text) => text.replaceAll(root, "{root}").replaceAll(folder, "{cwd}"));
  const lines = [
    ...told(problems),
    `it maps back, as ${translation.fidelity}, to ${shown(told(translation.calls), 1200)}`,
    "A policy judges only those calls. Map it to calls that do the same, or make it unsupported.",
  ];
  return { status: "failed", message: lines.join("\n"), input: { call: told(call) } };
}
