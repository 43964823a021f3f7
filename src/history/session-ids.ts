import { nonEmpty } from "../json/record";
import type { ReadEntry, StoredHistory } from "./stored-history";

/** Follows which session a history's entries belong to. A resumed one may start with entries under its earlier id. */
export class SessionIds {
  private current: string | undefined;
  /** The first id that is told also holds for the entries before it. */
  private readonly changes: { from: number; id: string | undefined }[] = [{ from: 0, id: undefined }];

  constructor(private readonly history: StoredHistory) {
    if (history.body) this.set(history.format.sessionOf?.(history.body), 0);
  }

  /** @param position - Where the entry's first event will stand in the feed. */
  add({ entry, reading }: ReadEntry, position: number): void {
    // A fork repeats its parent's header after its own, so only an answer can change a session that is known.
    if (this.current === undefined || reading.role === "assistant")
      this.set(this.history.format.sessionOf?.(entry), position);
  }

  /** The session of the event at a position. */
  at(position: number): string | undefined {
    let low = 0;
    let high = this.changes.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.changes[middle]!.from <= position) low = middle;
      else high = middle - 1;
    }
    return this.changes[low]!.id;
  }

  private set(told: unknown, from: number): void {
    const id = nonEmpty(told);
    if (id === undefined || id === this.current) return;
    if (this.current === undefined) this.changes[0]!.id = id;
    else this.changes.push({ from, id });
    this.current = id;
  }
}
