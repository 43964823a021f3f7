import type { JsonObject } from "../json/record";
import { pathText } from "./entry-parts";
import type { SentEntries } from "./history-format";
import type { StoredHistory } from "./stored-history";
import type { Item } from "./view";

/** The items that a document says are sent, in its order. */
export function onlySent(items: readonly Item[], { indexes, endsBefore }: SentEntries, stored: StoredHistory): Item[] {
  const byIndex = new Map(items.map((item) => [item.index, item]));
  const sent = indexes.flatMap((index) => byIndex.get(index) ?? []);
  const last = sent.at(-1);
  if (!last || !endsBefore) return sent;
  const { parts } = stored.format.read(stored.list![last.index] as JsonObject)!;
  const firstUnsent = parts.findIndex(({ path }) => pathText(path) === pathText(endsBefore));
  // The parts stay in the view, so that a repair of their entry writes them back.
  for (const part of firstUnsent < 0 ? [] : last.parts.slice(firstUnsent)) {
    part.kind = "unknown";
    part.flaws = undefined;
  }
  return sent;
}
