import { deriveUuid } from "../conversation/derive-uuid";
import { obtain } from "../json/record";
import { isCallOrResult, leadingText } from "./entry-parts";
import type { EntryReading } from "./entry-reading";
import type { Item, SharedId } from "./view";

/** The shortest id that is made up. */
const SHORTEST_ID = 8;

/**
 * A number that is the same for two writings of one entry. An owner writes an entry again with other bookkeeping, or
 * with a result's content cleared, so only its words and the ids of its calls and results count.
 */
export function fingerprintOf({ role, parts }: EntryReading): number {
  let hash = 0;
  for (const part of role ? parts : []) {
    hash = hashed(hash, part.type);
    if (part.type === "text" || part.type === "thinking") hash = hashed(hash, part.text);
    else if (isCallOrResult(part)) hash = hashed(hash, part.id);
  }
  // V8 keeps a number of 30 bits in the field itself.
  return hashed(hash, role ?? "") & 0x3fffffff;
}

/** The same, but it also tells two writings apart whose results start with different words. */
export function fingerprintWithResults(reading: EntryReading): number {
  let hash = fingerprintOf(reading);
  for (const part of reading.parts) if (part.type === "result") hash = hashed(hash, leadingText(part.content));
  return hash;
}

/** Tells, as a history is read, which entries only write an earlier one again. A different one with its id is new. */
export class Repeats {
  private readonly first = new Map<string, number>();
  private readonly others = new Set<string>();

  /** @param fingerprintFor - Gives a number that is the same for entries that count as one. */
  constructor(private readonly fingerprintFor = fingerprintOf) {}

  /** Notes an entry, and says whether it was noted before. */
  isRepeat(reading: EntryReading): boolean {
    if (!reading.link) return false;
    const { id } = reading.link;
    const fingerprint = this.fingerprintFor(reading);
    const first = this.first.get(id);
    if (first === undefined) this.first.set(id, fingerprint);
    if (first === undefined || first === fingerprint) return first === fingerprint;
    const key = `${id}/${fingerprint}`;
    const isKnown = this.others.has(key);
    this.others.add(key);
    return isKnown;
  }
}

function hashed(start: number, text: string): number {
  let hash = start;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return hash;
}

/**
 * Gives an id of its own to each entry that a different, later one hides. A link to a shared id means the last entry
 * that had it when the link was written.
 *
 * @param lastWith - Gives the last entry that has an id.
 */
export function separateSharedIds(items: readonly Item[], lastWith: (id: string) => Item): SharedId[] {
  for (const { link } of items)
    if (typeof link!.fingerprint === "object") link!.fingerprint = fingerprintOf(link!.fingerprint);
  const shared = new Map<string, SharedId>();
  for (const item of items) {
    const { id, fingerprint } = item.link!;
    const last = lastWith(id);
    if (fingerprint !== last.link!.fingerprint) obtain(shared, id, () => ({ id, item: last, relinked: [] }));
  }
  const latest = new Map<string, Item>();
  for (const item of items) {
    const link = item.link!;
    const { id, parent, fingerprint } = link;
    const meant = parent === null ? undefined : latest.get(parent);
    if (meant && meant.link!.id !== parent) {
      link.parent = meant.link!.id;
      shared.get(parent!)!.relinked.push(item);
    }
    const sharing = shared.get(id);
    if (!sharing) continue;
    if (fingerprint !== sharing.item.link!.fingerprint)
      link.id = deriveUuid(`${id}/${fingerprint as number}`).slice(0, Math.max(SHORTEST_ID, id.length));
    // As siblings, the later would still take the earlier one's place in the conversation.
    const earlier = latest.get(id)?.link;
    if (earlier && earlier.id !== link.id && earlier.parent === link.parent) link.parent = earlier.id;
    if (link.id !== id || link.parent !== parent) sharing.relinked.push(item);
    latest.set(id, item);
  }
  return [...shared.values()];
}
