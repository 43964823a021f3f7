import { deriveUuid } from "../conversation/derive-uuid";
import { obtain, type JsonObject } from "../json/record";
import type { EntryMemo } from "./entry-memo";
import { storedAt } from "./entry-parts";
import { entryFinder, outputsByIndex } from "./held-entries";
import type { History } from "./history";
import type { HistoryFormat } from "./history-format";
import { Item, type Part } from "./view";
import { writtenParts, type Reread } from "./written-parts";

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
  const { format, placed, repointed, reidentified } = history;
  const parents = newParents(history);
  const rehung = rehungBranches(history);
  for (const [branch, parent] of rehung) parents.set(branch, parent);
  const isRewritten = (item: Item) =>
    item.changed || parents.has(item) || repointed.has(item) || reidentified.has(item);
  // A moved or new item is written after the nearest item before it that stays where it is.
  const slots = new Map<Item, Item[]>();
  let anchor = history.original[0]!;
  for (const item of history.items) {
    if (!placed.has(item)) anchor = item;
    if (!placed.has(item) && !isRewritten(item)) continue;
    obtain(slots, anchor, () => (item === anchor || placed.has(anchor) ? [] : [anchor])).push(item);
  }
  for (const item of repointed.keys()) slots.set(item, [item]);
  const gone = new Set([
    ...history.original.filter((item) => hasLeft(history, item) && !slots.has(item)),
    ...staleCopies(history),
  ]);
  // The owner resumes a tree at its last line, so the end of the conversation takes the place of a leaf that has left.
  const leaf = history.original.at(-1);
  if (leaf?.link && gone.has(leaf) && isOvertaken(history, anchor, gone)) {
    slots.set(leaf, slots.get(anchor) ?? [anchor]);
    slots.delete(anchor);
    gone.add(anchor);
  }
  for (const item of [...reidentified, ...rehung.keys()])
    if (!gone.has(item) && !slots.has(item)) slots.set(item, [item]);

  function outputOf(item: Item, reread: Reread): Output {
    if (!isRewritten(item)) return item.heldAt === undefined ? item.index : reread(item).entry;
    if (repointed.has(item)) return format.relink!(reread(item).entry, repointed.get(item)!);
    const parentId = parents.get(item)?.link!.id ?? null;
    let entry = item.changed ? writeItem(format, item, reread, parentId) : reread(item).entry;
    if (reidentified.has(item)) entry = format.relink!(format.withId!(entry, item.link!.id), item.link!.parent);
    // The format chooses the form of a new id, and the next entry of the chain must name it.
    if (item.index < 0 && item.link) item.link.id = format.read(entry)!.link!.id;
    return parents.has(item) ? format.relink!(entry, parentId) : entry;
  }

  return {
    needed() {
      const written = [...slots.values()].flat();
      const parts = [...written.flatMap(({ parts }) => parts), ...history.deferred, ...takenOut(history)];
      const sources = parts.flatMap(({ source, partner }) => (partner ? [source, partner.source] : source));
      const held = [...gone, ...slots.keys()].filter(({ heldAt }) => heldAt !== undefined);
      return new Set([...written, ...sources, ...held].map(({ index }) => index).filter((index) => index >= 0));
    },
    render(entryAt) {
      const reread = rereader(format, entryAt);
      const outputs = new Map<Item, Output[]>(Array.from(gone, (item) => [item, []]));
      for (const [slot, items] of slots)
        outputs.set(
          slot,
          items.map((item) => outputOf(item, reread)),
        );
      return outputsByIndex(format, outputs, entryAt);
    },
  };
}

/** Whether an entry was moved or taken out. */
function hasLeft({ placed }: History, item: Item): boolean {
  return placed.has(item) || (item.changed === true && item.parts.length === 0);
}

/** A branch must not go along with the entry that it hangs from, so it gets the nearest one before that which stays. */
function rehungBranches(history: History): Map<Item, Item | undefined> {
  const loose = [...history.branches].filter(([, fork]) => hasLeft(history, fork));
  const standIns = new Map<Item, Item | undefined>();
  let staying: Item | undefined;
  for (const item of loose.length > 0 ? history.original : []) {
    if (hasLeft(history, item)) standIns.set(item, staying);
    else if (item.link!.place === "chain") staying = item;
  }
  return new Map(loose.map(([branch, fork]) => [branch, standIns.get(fork)]));
}

/** Whether an entry of the tree that stays in the file is written after this one. */
function isOvertaken({ original, lastAbandoned }: History, { index }: Item, gone: ReadonlySet<Item>): boolean {
  return lastAbandoned > index || original.some((item) => item.index > index && !gone.has(item));
}

/** The earlier writings of an entry would come back in place of one that has left, and differ from one that is mended. */
function staleCopies(history: History): Item[] {
  return [...history.copies].flatMap(([item, copies]) => (item.changed || history.placed.has(item) ? copies : []));
}

function takenOut(history: History): Part[] {
  return [...history.dropped, ...staleCopies(history).flatMap(({ parts }) => parts)];
}

function rereader(format: HistoryFormat, entryAt: EntryAt): Reread {
  const read = new Map<Item, ReturnType<Reread>>();
  const entryOf = entryFinder(format, entryAt);
  return (item) =>
    obtain(read, item, () => {
      const entry = entryOf(item);
      return { entry, reading: format.read(entry) ?? { parts: [] } };
    });
}

function writeItem(format: HistoryFormat, item: Item, reread: Reread, parentId: string | null): JsonObject {
  const isNew = item.index < 0;
  const { source, position, edit } = item.parts[0]!;
  const { entry, reading } = reread(isNew ? source : item);
  return format.write({
    role: isNew ? (item.role ?? "user") : reading.role!,
    parts: item.parts.flatMap((part) => writtenParts(part, reread)),
    ...(!isNew && { stored: entry }),
    neighbour: entry,
    // The same damage gives the same id; the parent makes it differ from that of an earlier repair.
    newId: deriveUuid(`${source.link?.id ?? source.index}/${position}/${Boolean(edit?.call)}/${parentId}`),
    skipped: item.skipped === true,
  });
}

/** In a tree, each item of the chain is the child of the one before it. Gives those for which that is news. */
function newParents({ items, original, relinked }: History): Map<Item, Item | undefined> {
  const parents = new Map<Item, Item | undefined>();
  const first = original[0];
  if (!first?.link) return parents;
  // What the chain hangs from stands outside the conversation, and only its id is known.
  let previous: Item | undefined;
  if (first.link.parent !== null && !relinked.has(first)) {
    previous = new Item(first.index);
    previous.link = { id: first.link.parent, parent: null, place: "abandoned" };
  }
  for (const item of items) {
    item.link ??= { id: "", parent: null, place: "chain" };
    if (item.link.place !== "chain") continue;
    const followsNewItem = previous !== undefined && previous.index < 0;
    if (followsNewItem || item.link.parent !== (previous?.link!.id ?? null)) parents.set(item, previous);
    previous = item;
  }
  return parents;
}

/** The content that was taken out to be sent later, as one user's message. */
export function deferredMessages({ format, deferred }: History, entryAt: EntryAt): JsonObject[] {
  if (deferred.length === 0) return [];
  const item = new Item(-1);
  item.parts = deferred;
  return [writeItem(format, item, rereader(format, entryAt), null)];
}

/** What the mends took out for good, each as it was stored. */
export function removedParts(history: History, entryAt: EntryAt): unknown[] {
  const reread = rereader(history.format, entryAt);
  return takenOut(history).map(({ source, position }) => {
    const { entry, reading } = reread(source);
    return storedAt(entry, reading.parts[position]!.path);
  });
}

/** A list after the edits to its view. */
export function writeList(
  history: History,
  entries: readonly unknown[],
  memo?: EntryMemo,
): { messages: unknown[]; deferred: unknown[]; removed: unknown[] } {
  function entryAt(index: number): JsonObject {
    // A faulty format could change an entry as it writes, which the check of the result must see.
    memo?.forget(index);
    return entries[index] as JsonObject;
  }
  const outputs = rewriteOf(history).render(entryAt);
  const list: Output[] = [];
  for (let index = 0; index < entries.length; index++) {
    const written = outputs.get(index);
    if (!written) list.push(index);
    else for (const output of written) list.push(output);
  }
  const deferred = deferredMessages(history, entryAt);
  const removed = removedParts(history, entryAt);
  memo?.rearrange(list);
  return { messages: list.map((output) => (typeof output === "number" ? entries[output] : output)), deferred, removed };
}
