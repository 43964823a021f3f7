// A compaction may hold the entries that are sent in place of all before it. Each is an item of the view, with the
// compaction's index, and is read and written as any other entry is.

import { obtain, type JsonObject } from "../json/record";
import type { HistoryFormat } from "./history-format";
import type { Item } from "./view";
import type { EntryAt, Output } from "./write-history";

function heldIn(format: HistoryFormat, compaction: JsonObject): readonly JsonObject[] {
  return format.read(compaction)!.restarts!.holds!;
}

/** Makes a function that gives an item's entry, wherever that is stored. */
export function entryFinder(format: HistoryFormat, entryAt: EntryAt): (item: Item) => JsonObject {
  const lists = new Map<number, readonly JsonObject[]>();
  return ({ index, heldAt }) =>
    heldAt === undefined ? entryAt(index) : obtain(lists, index, () => heldIn(format, entryAt(index)))[heldAt]!;
}

/** Turns what is to be written in place of each item into what is to be written in place of each stored entry. */
export function outputsByIndex(
  format: HistoryFormat,
  byItem: ReadonlyMap<Item, Output[]>,
  entryAt: EntryAt,
): Map<number, Output[]> {
  const outputs = new Map<number, Output[]>();
  const lists = new Map<number, JsonObject[][]>();
  for (const [{ index, heldAt }, written] of byItem) {
    if (heldAt === undefined) {
      outputs.set(index, written);
      continue;
    }
    const list = obtain(lists, index, () => heldIn(format, entryAt(index)).map((entry) => [entry]));
    list[heldAt] = written.map((output) => (typeof output === "number" ? entryAt(output) : output));
  }
  for (const [index, list] of lists) outputs.set(index, [format.withHeld!(entryAt(index), list.flat())]);
  return outputs;
}
