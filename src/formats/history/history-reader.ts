import { isRecord, type JsonObject } from "../../json/record";
import { findLoneSurrogate } from "../../json/surrogates";
import type { Followed, Format } from "./format";
import { History } from "./history";
import { Item, type TornLine } from "./view";

/** Reads entries of one format into the view, one at a time, and keeps none of them. */
export class HistoryReader {
  count = 0;
  private readonly items: Item[] = [];
  private readonly follower;

  /** @param otherIds - The ids of the calls in entries that are left out. */
  constructor(
    readonly format: Format,
    private readonly otherIds?: readonly string[],
  ) {
    this.follower = format.follower?.();
  }

  add(entry: unknown, index = this.count): void {
    this.count++;
    if (!isRecord(entry)) return;
    const item = new Item(index);
    const message = this.format.messageOf(entry);
    if (message) readMessage(this.format, message, item);
    if (this.follower) this.follower.add(entry, item);
    else this.items.push(item);
  }

  finish(tornLines: readonly TornLine[] = []): History {
    const followed: Followed = this.follower?.follow() ?? { items: this.items, faults: [] };
    return new History(this.format, followed, new Set(tornLines), this.otherIds);
  }
}

/** Sets an item's role and parts, with their flaws. */
export function readMessage({ dialect }: Format, message: JsonObject, item: Item): void {
  dialect.read(message, item);
  for (const part of item.parts) {
    const surrogate = findLoneSurrogate(dialect.sentOf(message, part));
    if (surrogate !== undefined) part.flaws = { ...part.flaws, surrogate };
  }
}
