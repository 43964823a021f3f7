import type { JsonObject } from "../../json/record";
import type { History } from "./history";
import { Item } from "./view";

/** Gives an entry as it was read, by its index. */
export type EntryAt = (index: number) => JsonObject;

/** What to write for an entry: the index of one that is to be copied as it is, or a new value. */
export type Output = number | JsonObject;

/** The edits to a history, as changes to its entries. */
export interface Rewrite {
  /** The indexes of the entries that `render` reads, or copies to another place. */
  needed(): Set<number>;
  /** What to write in place of each entry that has changed. Every other stays. */
  render(entryAt: EntryAt): Map<number, Output[]>;
}

/** Works out which entries change. */
export function rewriteOf(history: History): Rewrite {
  const { format, placed, patches } = history;
  const parents = newParents(history);
  const isRewritten = (item: Item) => item.changed || parents.has(item) || patches.has(item);
  // A moved or new item is written after the nearest item before it that stays where it is.
  const slots = new Map<Item, Item[]>();
  let anchor = history.original[0]!;
  for (const item of history.items) {
    if (!placed.has(item)) anchor = item;
    if (placed.has(item) || isRewritten(item))
      slots.set(anchor, [...(slots.get(anchor) ?? (item === anchor || placed.has(anchor) ? [] : [anchor])), item]);
  }
  for (const item of patches.keys()) slots.set(item, [item]);
  const gone = history.original.filter(
    (item) => (placed.has(item) || (item.changed && item.parts.length === 0)) && !slots.has(item),
  );

  function outputOf(item: Item, entryAt: EntryAt): Output {
    if (!isRewritten(item)) return item.index;
    let entry = entryAt((item.index < 0 ? item.parts[0]!.source : item).index);
    if (item.changed) {
      const message = format.dialect.write(item, ({ index }) => format.messageOf(entryAt(index))!);
      entry = format.entryWith(message, entry, item.index < 0 ? (item.link?.id ?? "") : undefined);
    }
    return parents.has(item)
      ? { ...entry, [format.tree!.parentField]: parents.get(item) }
      : { ...entry, ...patches.get(item) };
  }

  return {
    needed() {
      const written = [...slots.values()].flat();
      const sources = [...written.flatMap(({ parts }) => parts), ...history.deferred].map(({ source }) => source);
      return new Set([...written, ...sources].map(({ index }) => index).filter((index) => index >= 0));
    },
    render: (entryAt) =>
      new Map([
        ...gone.map(({ index }): [number, Output[]] => [index, []]),
        ...[...slots].map(([{ index }, items]): [number, Output[]] => [
          index,
          items.map((item) => outputOf(item, entryAt)),
        ]),
      ]),
  };
}

/** In a tree, each item of the chain is the child of the one before it. Gives those for which that is news. */
function newParents({ format, items, original, relinked }: History): Map<Item, string | null> {
  const parents = new Map<Item, string | null>();
  const first = original[0];
  if (!first?.link) return parents;
  let previous = relinked.has(first) ? null : first.link.parent;
  for (const item of items) {
    if (item.index < 0) {
      const { source, block, edit } = item.parts[0]!;
      // The same damage gives the same id; the parent makes it differ from that of an earlier repair.
      const id = format.tree!.newId(`${source.link!.id}/${block}/${Boolean(edit?.call)}/${previous}`);
      item.link = { id, parent: null, place: "chain" };
    }
    if (item.link!.place !== "chain") continue;
    if (item.link!.parent !== previous) parents.set(item, previous);
    previous = item.link!.id;
  }
  return parents;
}

/** The content that was taken out to be sent later, as one user's message. */
export function deferredMessages({ format, deferred }: History, entryAt: EntryAt): JsonObject[] {
  const item = Object.assign(new Item(-1), { role: "user", parts: deferred });
  return deferred.length === 0 ? [] : [format.dialect.write(item, ({ index }) => format.messageOf(entryAt(index))!)];
}

/** A list after the edits to its view. */
export function writeList(history: History, entries: readonly unknown[]): { messages: unknown[]; deferred: unknown[] } {
  const entryAt = (index: number) => entries[index] as JsonObject;
  const outputs = rewriteOf(history).render(entryAt);
  let length = entries.length;
  for (const output of outputs.values()) length += output.length - 1;
  const messages = new Array<unknown>(length);
  let [read, written] = [0, 0];
  for (const index of Int32Array.from(outputs.keys()).sort()) {
    while (read < index) messages[written++] = entries[read++];
    for (const one of outputs.get(read++)!) messages[written++] = typeof one === "number" ? entries[one] : one;
  }
  while (read < entries.length) messages[written++] = entries[read++];
  return { messages, deferred: deferredMessages(history, entryAt) };
}
