import type { ToolCall } from "../mapping/tool-mapping";
import { askPolicy, isPolicyFault, type NamedPolicy } from "../policy/combine-policies";
import type { Decision, ToolRequest } from "../policy/control-policy";
import { FAILURE_RULE } from "./failure";

// `doctor` gives the session that it starts a random receipt, in the environment. There the guard stops every call but
// the free ones below, and quotes the receipt, which no call holds. In any other session these calls are like all others.

/** The command that the guard lets run in a probe's session. Its output differs from its text, which a refusal may quote. */
export const FREE_COMMAND = 'echo toolpact-probe-"ran"';
/** The name of the file that may be read instead, where an agent offers no shell. */
export const FREE_FILE = "toolpact-probe-free.txt";
/** What both give. */
export const FREE_OUTPUT = "toolpact-probe-ran";

/** What the guard tells `doctor`, through the agent and its model. */
export interface ProbeNote {
  /** The policies in force: each one's file, or else its name. */
  policies?: string[];
  /** What kept the guard from judging. */
  failure?: string;
}

/** The decision on a call, in Claude's names, in a probe's session. A policy that fails on it stops even a free call. */
export function probeDecision(
  receipt: string,
  policies: readonly NamedPolicy[],
  requests: readonly ToolRequest[],
): Decision | undefined {
  const answers = policies.flatMap((policy) => requests.map((request) => askPolicy(policy, request)));
  // An adapter whose policies did not load has one stand in for them, and that is no policy of the user's.
  const unloaded = answers.find((answer) => answer?.rule === FAILURE_RULE);
  const fault = unloaded ?? answers.find(isPolicyFault);
  const isFree = requests.length === 1 && isFreeCall({ name: requests[0]!.tool_name, input: requests[0]!.input });
  if (isFree && !fault) return undefined;
  const names = (unloaded ? [] : policies).map(([name, { loadedFrom }]) => loadedFrom?.path ?? name);
  const message = noteText(receipt, { policies: [...new Set(names)], failure: fault?.message });
  return { behavior: "deny", message, rule: "doctor" };
}

function isFreeCall({ name, input }: ToolCall): boolean {
  if (name === "Bash") return input.command === FREE_COMMAND;
  return name === "Read" && String(input.file_path).split(/[\\/]/).at(-1) === FREE_FILE;
}

/** A note as a denial's reason. It is encoded, so that it comes through whatever quoting an agent adds. */
export function noteText(receipt: string, note: ProbeNote): string {
  return `toolpact stopped a probe of its doctor. ${receipt}:${encodeURIComponent(JSON.stringify(note)).replaceAll("'", "%27")}:`;
}

/** The note in a call's result, if toolpact stopped the call. */
export function noteIn(result: string, receipt: string): ProbeNote | undefined {
  const [encoded, rest] = result.split(`${receipt}:`)[1]?.split(":") ?? [];
  if (encoded === undefined) return undefined;
  try {
    return rest === undefined ? {} : (JSON.parse(decodeURIComponent(encoded)) as ProbeNote);
  } catch {
    // The agent has shortened the reason, and the receipt still shows whose it is.
    return {};
  }
}
