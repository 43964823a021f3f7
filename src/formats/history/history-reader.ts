import { isRecord, type JsonObject } from "../../json/record";
import { findLoneSurrogate } from "../../json/surrogates";
import type { Followed, Format } from "./format";
import { History } from "./history";
import { Item, type Part, type TornLine } from "./view";

/** Reads entries of one format into the view, one at a time, and keeps none of them. */
export class HistoryReader {
  count = 0;
  private readonly items: Item[] = [];
  private readonly follower;

  constructor(readonly format: Format) {
    this.follower = format.follower?.();
  }

  add(entry: unknown): void {
    const item = new Item(this.count++);
    if (!isRecord(entry)) return;
    const message = this.format.messageOf(entry);
    if (message) {
      this.format.dialect.read(message, item);
      for (const part of item.parts) this.findSurrogate(message, part);
    }
    if (this.follower) this.follower.add(entry, item);
    else this.items.push(item);
  }

  finish(tornLines: readonly TornLine[] = []): History {
    const followed: Followed = this.follower?.follow() ?? { items: this.items, faults: [] };
    return new History(this.format, followed, new Set(tornLines));
  }

  private findSurrogate(message: JsonObject, part: Part): void {
    const surrogate = findLoneSurrogate(this.format.dialect.sentOf(message, part));
    if (surrogate !== undefined) part.flaws = { ...part.flaws, surrogate };
  }
}
