import type { Entry } from "../conversation/entry";
import type { ToolPair } from "../pairing/pairer";
import type { Finding } from "../repair/run-rules";

/** An entry, with what the timeline has learnt about it. These fields survive splitting and reordering. */
export interface Marked extends Entry {
  /** The pairs of its calls, by id. */
  pairs?: Record<string, ToolPair>;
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
