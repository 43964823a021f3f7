import { basename } from "node:path";
import { obtain } from "../json/record";
import type { EventFeed } from "../sources/open-recording";
import { tornLineWarnings } from "../sources/read-events";

/** Where the torn lines of a log stand among its events. Those of a split log have no known place, and stand first. */
export class Tears {
  private readonly texts = new Map<number, string[]>();
  /** The position of each event that follows a line of which something was lost. */
  private readonly losses: number[] = [];
  private readonly counts = new Map<unknown, number>();

  constructor(private readonly files: EventFeed["tornLines"]) {}

  /** Takes the lines that were found since the last event was read. */
  noteBefore(position: number): void {
    for (const file of this.files) {
      for (const torn of file.lines.slice(this.counts.get(file))) {
        obtain(this.texts, position, () => []).push(...tornLineWarnings(basename(file.source), [torn]));
        if (torn.fragment !== "") this.losses.push(position);
      }
      this.counts.set(file, file.lines.length);
    }
  }

  /** Whether the log is in several files, whose events have no known order. */
  get isSplit(): boolean {
    return this.files.length > 1;
  }

  textsBefore(position: number): readonly string[] {
    return this.texts.get(position) ?? [];
  }

  /** Whether an event may have been lost between the events at two positions. */
  mayHide(from: number, to: number): boolean {
    return this.losses.some((position) => this.isSplit || (position > from && position <= to));
  }
}
