import type { EntryReading, HistoryPart } from "../history/entry-reading";
import type { History } from "../history/history";
import { pairParts } from "../history/pair-parts";
import { Item, Part } from "../history/view";
import type { SourceReadings } from "./source-readings";

/** Words that the owner sends as a prompt, though their entry is no message. */
export interface Summary {
  /** It comes before the first entry with a higher index. */
  index: number;
  text: string;
  /** The entry's parts, among which may be images. */
  parts: readonly HistoryPart[];
}

/** The summaries that the owner sends, in order. */
export function summariesOf({ original }: History, readings: SourceReadings): Summary[] {
  const agent = original[0] && readings.of(original[0])?.agent;
  // The view of a list has only its messages.
  const indexes = original[0]?.link
    ? original.map(({ index }) => index)
    : [...readings.all.keys()].filter((index) => readings.all[index] && readings.all[index].agent === agent);
  const last = indexes.findLast((index) => readings.all[index]!.restarts) ?? -1;
  const firstSent = Math.min(last, original[0]?.index ?? last);
  const isAfterPrompts = readings.all[last]?.restarts?.keepsPrompts === true;
  const summaries: Summary[] = [];
  for (const index of indexes) {
    const { summary: text, restarts, parts } = readings.all[index]!;
    if (text === undefined) continue;
    if (index === last) summaries.unshift({ index: isAfterPrompts ? index : -1, text, parts });
    else if (!restarts && index >= (isAfterPrompts ? last : firstSent)) summaries.push({ index, text, parts });
  }
  return summaries;
}

/** The messages that the last compaction sends again, though no link leads to them, and the entry that they follow. */
export function resentItems({ original }: History, readings: SourceReadings): { after?: string; items: Item[] } {
  const compaction = original.findLast((item) => readings.of(item)?.restarts);
  const resends = compaction && readings.of(compaction)!.restarts!.resends;
  if (!resends) return { items: [] };
  const indexes = new Map<string | null | undefined, number>();
  readings.all.forEach(({ link }, index) => link && indexes.set(link.id, index));
  const sent = new Set(original.map(({ link }) => link?.id));
  const ids = new Set<string>();
  // A set ends the walk even where the links form a circle.
  for (let id: string | null = resends.last; id !== null && indexes.has(id) && !ids.has(id);) {
    ids.add(id);
    id = id === resends.first ? null : readings.all[indexes.get(id)!]!.link!.parent;
  }
  if (!ids.has(resends.first)) return { items: [] };
  // The results of parallel calls may stand beside the chain.
  const from = indexes.get(resends.first)!;
  const items: Item[] = [];
  for (let index = from; index <= indexes.get(resends.last)!; index++) {
    const reading = readings.all[index];
    if (!reading?.role || !reading.link || sent.has(reading.link.id)) continue;
    const isBeside = reading.parts[0]?.type === "result" && ids.has(reading.link.parent ?? "");
    if (ids.has(reading.link.id) || isBeside) items.push(itemOf(reading, index));
  }
  pairParts(items);
  return { after: resends.after, items };
}

function itemOf({ role, parts, group }: EntryReading, index: number): Item {
  const item = new Item(index);
  item.role = role === "assistant" ? role : "user";
  item.group = group;
  item.parts = parts.map((part, position) =>
    part.type === "call" || part.type === "result"
      ? new Part(part.type, item, position, part.id)
      : new Part("content", item, position),
  );
  return item;
}
