import type { Mark, Row } from "../model";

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
  /** The index of its session. */
  session: number;
}

export interface PageCall {
  outcome: string;
  status: string;
  durationMs: number | null;
  /** The bar's start and width, as fractions of the page's scale. */
  bar?: Bar;
}

export type Bar = [left: number, width: number];

/** A text under a heading. */
export interface Block {
  label: string;
  text: string;
  /** Each line that starts with `+` or `-` is an addition or a removal. */
  isDiff?: true;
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
