import type { Entry } from "../conversation/entry";
import type { Finding } from "../repair/run-rules";

/**
 * An entry, with what the timeline has learnt about it, which survives splitting and reordering. The block of each call
 * has its ToolPair in `pair`, since two calls of one entry may share an id.
 */
export interface Marked extends Entry {
  findings?: Finding[];
}

/** One agent's part of a file, as the entries that a Reorderer takes. */
export interface Thread {
  entries: Marked[];
  /** A subagent's id, and the call that started it if that is known. */
  agent?: string;
  startedBy?: string;
}

/** The most characters of one string that a timeline keeps. */
export const MAX_TEXT = 20_000;
