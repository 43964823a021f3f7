import type { Entry } from "../conversation/entry";
import type { ToolPair } from "../pairing/pairer";
import { factsOf } from "./call-summary";
import type { CountedCall, Mark, ShownFinding } from "./model";

/** What the timeline has learnt about an entry. It is kept in the entry, because a Reorderer may copy its entries. */
interface Learnt {
  findings?: ShownFinding[];
  /** Its place in the file, as a finding gives it. */
  shownLocation?: string;
  shownSession?: string;
  shownMark?: Mark;
  /** It stands for an aborted answer with nothing in it. */
  isEmptyAnswer?: true;
}

/** An entry of at most one block. The block of a call has its ToolPair in `pair`. */
export type Marked = Entry & Learnt;

/** Hides a file's own fields of these names. */
export const UNMARKED: Record<keyof Learnt, undefined> = {
  findings: undefined,
  shownLocation: undefined,
  shownSession: undefined,
  shownMark: undefined,
  isEmptyAnswer: undefined,
};

/** One agent's part of a file, as the entries that a Reorderer takes. */
export interface Thread {
  entries: Marked[];
  /** A subagent's id, and the call that started it if that is known. */
  agent?: string;
  startedBy?: string;
}

/** One conversation, as it was read. */
export interface Recorded {
  /** The main thread, and then the subagents'. */
  threads: Thread[];
  calls: CountedCall[];
}

/** A pair, as the totals know it. */
export function countedCall(pair: ToolPair): CountedCall {
  return { tool: String(pair.tool_name), ...factsOf(pair) };
}
