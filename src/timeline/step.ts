import type { Entry } from "../conversation/entry";
import { inputSummary } from "../conversation/input-summary";
import type { ToolPair } from "../pairing/pairer";
import { shownText } from "./fields";
import type { Detail, Mark, Row, ShownFinding } from "./model";

/** One thing that a file tells of. It becomes a row, or a detail in its call's row. */
export interface Step extends Pick<Row, "session" | "isEmptyAnswer" | "edits" | "hookFaults"> {
  /** What its row says. Absent for what belongs under a call, and for bookkeeping. */
  head?: Pick<Row, "kind" | "label" | "text">;
  /** A call's input, or the hook, progress or result that shows under it. */
  detail?: Detail;
  /** The call that it is, or belongs to. */
  callId?: unknown;
  pair?: ToolPair;
  /** The subagent that a result says its call started. */
  startedAgent?: string;
  marks?: Mark[];
  findings?: ShownFinding[];
  /** In its entry it follows a call or a result, with nothing between them. */
  followsCall?: boolean;
  /** Its place in the file, as a finding gives it. */
  location?: string;
  /** What it was read from, if a format's `display` gave that. */
  entry?: Entry;
}

/** One agent's part of a file. */
export interface Thread {
  steps: Step[];
  /** A subagent's id, and the call that started it if that is known. */
  agent?: string;
  startedBy?: string;
  /** Where each step stands in the file. Calls that were stored together share a number. It is empty if their order is not known. */
  positions: ReadonlyMap<Step, number>;
  /** In a log, the positions of two agents' steps can be compared. */
  isInLog?: true;
}

/** One conversation, as it was read. */
export interface Recorded {
  /** The main thread, and then the subagents'. */
  threads: Thread[];
  pairs: ToolPair[];
}

export function wordsStep(kind: "user" | "assistant" | "thinking", content: unknown): Step {
  return { head: { kind, label: kind, text: shownText(content) } };
}

export function noteStep(label: unknown, content: unknown): Step {
  return { head: { kind: "note", label: String(label).replaceAll("_", " "), text: shownText(content) } };
}

export function callStep(callId: unknown, tool: unknown, input: unknown): Step {
  const head = { kind: "call" as const, label: String(tool), text: inputSummary(input) };
  return { head, callId, detail: { kind: "input", label: "input", value: input } };
}

export function resultStep(callId: unknown, content: unknown): Step {
  return { callId, detail: { kind: "result", label: "result", value: content } };
}
