import type { Change } from "../repair/run-rules";

/** What became of a call. `kept`: the target has no tool for it, so it has the name and the arguments that it had. */
export type CallVerdict = "exact" | "lossy" | "kept";

/** What a conversion did. */
export interface ConversionReport {
  /** The source's format. */
  from: string;
  /** The target's format. */
  to: string;
  /** How many prompts and answers the new history has. */
  messages: number;
  /** The source's calls, by what became of them. A call that became several counts once. */
  calls: Record<CallVerdict | "total", number>;
  /** Why calls are lossy or were kept, by the source's tool. */
  notes: CallNote[];
  /** How many of each kind of thing are not in the new history, such as `{ "thinking block": 3 }`. */
  leftOut: Record<string, number>;
  /** How many of each kind of thing were changed or added, so that the target takes the history. */
  adjusted: Record<string, number>;
  /** What was mended in the source on the way. */
  repairs: Change[];
}

/** Why some calls to one tool are not exact. */
export interface CallNote {
  /** The tool's name in the source. */
  tool: string;
  /** What became of them. */
  verdict: CallVerdict;
  /** The reason. */
  note: string;
  /** How many it holds for. */
  calls: number;
}

/** Adds to the count of one kind of thing. */
export function tally(counts: Record<string, number>, kind: string, count = 1): void {
  if (count > 0) counts[kind] = (counts[kind] ?? 0) + count;
}
