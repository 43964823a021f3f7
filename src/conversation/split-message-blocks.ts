import { own, type JsonObject } from "../json/record";
import { deriveUuid } from "./derive-uuid";
import { contentOf, type Entry } from "./entry";

/**
 * Turns each message of several blocks into one entry a block, each with all the metadata and a new, derived uuid.
 * String content becomes one text block. An entry that is not split keeps its uuid.
 */
export function splitMessageBlocks(entries: readonly Entry[]): Entry[] {
  const split: Entry[] = [];
  let newUuid: ((entry: Entry) => string) | undefined;
  for (const entry of entries) {
    const content = contentOf(entry);
    if (typeof content === "string") {
      split.push(withBlock(entry, { type: "text", text: content }));
    } else if (Array.isArray(content) && content.length > 1) {
      newUuid ??= uuidMaker(entries);
      const pasteIds = Array.isArray(entry.imagePasteIds) ? (entry.imagePasteIds as unknown[]).values() : undefined;
      for (const block of content) {
        const piece = withBlock(entry, block);
        piece.uuid = newUuid(entry);
        if (pasteIds) {
          const id = own(block, "type") === "image" ? pasteIds.next().value : undefined;
          if (id === undefined) delete piece.imagePasteIds;
          else piece.imagePasteIds = [id];
        }
        split.push(piece);
      }
    } else {
      split.push(entry);
    }
  }
  return split;
}

function withBlock(entry: Entry, block: unknown): Entry {
  return { ...entry, message: { ...(entry.message as JsonObject), content: [block] } };
}

/** Counts by source uuid, not by position, so that a piece keeps its uuid when other entries come and go. */
function uuidMaker(entries: readonly Entry[]): (entry: Entry) => string {
  const taken = new Set(entries.map((entry) => own(entry, "uuid")));
  const counts = new Map<string, number>();
  return (entry) => {
    const source = typeof entry.uuid === "string" ? entry.uuid : "";
    let count = counts.get(source) ?? 0;
    let uuid: string;
    do uuid = deriveUuid(`${count++}:${source}`);
    while (taken.has(uuid));
    counts.set(source, count);
    return uuid;
  };
}
