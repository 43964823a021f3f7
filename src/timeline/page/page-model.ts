import type { FileEdit, HookFault, Mark, Row } from "../model";

/** A row as the page's script gets it. Each string is just as it is shown, so a search needs nothing else. */
export interface PageRow {
  kind: Row["kind"];
  label: string;
  /** What it says while it is closed. */
  headline: string;
  depth: number;
  /** Absent for a row that is no call. */
  call?: PageCall;
  marks?: Mark[];
  /** What it shows when it is opened. */
  blocks: Block[];
  findings?: PageFinding[];
  hookFaults?: HookFault[];
  /** What it did to files. A call that failed or was denied has none. */
  changes?: PageChange[];
  /** Some text of it has lost its middle. */
  isCut?: true;
  /** The index of its session. */
  session: number;
}

export interface PageCall {
  id?: string;
  /** When it began, in milliseconds since 1970. */
  start?: number;
  outcome: string;
  status: string;
  durationMs: number | null;
  /** The bar's start and width, as fractions of the page's scale. */
  bar?: Bar;
  /** Its place among the calls that were open at the same time. */
  parallel?: [number: number, count: number];
  /** It outlasted the call that started its subagent. */
  isBackground?: true;
}

export interface PageChange extends Pick<FileEdit, "action" | "path" | "movedFrom" | "added" | "removed"> {
  /** The call ended, and the record does not show whether it failed. */
  isUnconfirmed?: true;
}

export type Bar = [left: number, width: number];

/** A text under a heading. */
export interface Block {
  label: string;
  text: string;
  /** Each line that starts with `+` or `-` is an addition or a removal. */
  isDiff?: true;
  /** The file whose edit it shows. */
  file?: string;
}

export interface PageFinding {
  severity: string;
  /** Its place, message and rule. */
  text: string;
  /** What mends it. */
  command?: string;
}

/** The rows that share an axis. */
export interface PageSession {
  name: string;
  /** When its first call began and its last ended, in milliseconds since 1970, if the file says. */
  start?: number;
  end?: number;
}

/** What the script needs beside the rows. */
export interface PageFacts {
  sessions: PageSession[];
  /** The time that a bar of full width stands for; 0 if no call has a duration. */
  scaleMs: number;
}
