import type { Finding } from "../repair/run-rules";
import type { Outcome } from "./call-summary";

/** What is shown of some files, in the terminal or on a page. */
export interface Timeline {
  conversations: Conversation[];
  /** Each call that the Pairer found. Totals count these, as `pairs` does, whatever rows the Reorderer leaves. */
  calls: CountedCall[];
  /** The totals, and what a reader must know about them, a line each. */
  summary: string[];
}

/** One history, or one log, which may hold several sessions. */
export interface Conversation {
  /** The name of its file. */
  name: string;
  rows: Row[];
}

/** What went wrong at a row, beyond its outcome. */
export type Mark = "denied" | "aborted" | "hook failed" | "hook blocked";

/** A finding of `check`. */
export interface ShownFinding extends Finding {
  /** The shell command that mends it. Absent where `repair` would leave it. */
  command?: string;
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
  /** A call's id. */
  id?: string;
  /** What a call would do to files, whether or not it succeeded. */
  edits?: FileEdit[];
  /** The position of a call in its file, and the one after its result. They are the same if it has no result. */
  extent?: { start: number; end: number; isInLog?: true };
  hookFaults?: HookFault[];
  /** A call's input, hooks, progress and result, in display order. */
  details: Detail[];
  findings: ShownFinding[];
  marks?: Mark[];
  /** The session's id, in a log whose events have one. */
  session?: string;
  /** Set on a row that stands for an aborted answer with nothing in it. */
  isEmptyAnswer?: true;
}

/** What a call does to one file. */
export interface FileEdit {
  action: "add" | "update" | "delete" | "write";
  /** From the session's folder, if the file is below that. */
  path: string;
  movedFrom?: string;
  /** A diff, or for a `write` the file's content. */
  text: string;
  /** Counts of lines. */
  added: number;
  removed: number;
  /** The fields of the input that `text` shows. Absent for an edit that a patch makes. */
  shownFields?: string[];
  /** Whether it was made, where the record says so apart from the outcome of the call. */
  isMade?: boolean;
}

/** A hook that failed or objected. */
export interface HookFault {
  mark: "hook failed" | "hook blocked";
  /** Its event, and what it matched. */
  name: string;
  command?: string;
  error: string;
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
  /** The subagent that made the call. */
  agent?: string;
}

/** A call, as the totals know it. */
export interface CountedCall extends CallFacts {
  tool: string;
}

export interface Detail {
  kind: "input" | "hook" | "progress" | "result";
  label: string;
  /** Text, or any JSON, as the file has it but for the middle of a long string. */
  value: unknown;
}
