import type { Outcome } from "./call-summary";

/** A conversation as it is shown, in the terminal or on a page. It is plain JSON. */
export interface Timeline {
  title: string;
  rows: Row[];
  /** The totals, and what a reader must know about them, a line each. */
  summary: string[];
}

/** One thing that happened. */
export interface Row {
  kind: "user" | "assistant" | "thinking" | "call" | "note";
  /** The speaker, the tool, or the kind of note. */
  label: string;
  /** The words, or a call's most telling argument. */
  text: string;
  /** How many subagents deep it is. */
  depth: number;
  call?: CallFacts;
  /** A call's input, hooks, progress and result, in display order. */
  details: Detail[];
  findings: { severity: string; rule: string; message: string }[];
}

export interface CallFacts {
  /** `unpaired` if the Pairer gave no pair for it. */
  outcome: Outcome | "unpaired";
  durationMs: number | null;
  /** Milliseconds since 1970, where the file says. */
  start?: number;
  end?: number;
  /** Set where the events had no id, and were joined by tool and input. */
  guessed?: true;
}

export interface Detail {
  kind: "input" | "hook" | "progress" | "result";
  label: string;
  text: string;
}
