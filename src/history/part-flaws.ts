import { isRecord, type JsonObject } from "../json/record";
import { findLoneSurrogate } from "../json/surrogates";
import { isBlank, isBlankBlock, storedAt } from "./entry-parts";
import type { CallPart, EntryReading, HistoryPart, ItemId, ResultPart } from "./entry-reading";
import type { FormatTraits } from "./history-format";
import type { Flaws } from "./view";

/** A character that `strictIds` and `strictNames` forbid. */
export const ILLEGAL_CHARACTER = /[^\w-]/;

/** Every built-in provider takes a name of this length. */
export const SAFE_NAME_LENGTH = 64;

const NO_FLAWS: readonly Flaws[] = [];

/**
 * What is wrong inside an entry's parts, by their positions. It is noted as the entry is read, since the view keeps no
 * content to look at later.
 */
export function flawsOfEntry(
  { parts, itemId }: EntryReading,
  entry: JsonObject,
  traits: FormatTraits,
): readonly (Flaws | undefined)[] {
  let all: (Flaws | undefined)[] | undefined;
  for (let position = 0; position < parts.length; position++) {
    let flaws = flawsOf(parts[position]!, entry, traits);
    if (position === 0 && isBadItemId(itemId, traits)) flaws = { ...flaws, badItemId: itemId };
    if (flaws) (all ??= [])[position] = flaws;
  }
  return all ?? NO_FLAWS;
}

/** What is wrong inside one part. */
export function flawsOf(part: HistoryPart, entry: JsonObject, traits: FormatTraits): Flaws | undefined {
  let flaws: Flaws | undefined;
  if (part.type === "call" && !part.server) flaws = flawsOfCall(part, traits);
  if (part.type === "result" && !part.server) flaws = flawsOfResult(part, traits);
  if (part.type === "result" && part.toolReferences) flaws = { ...flaws, toolReferences: part.toolReferences };
  if (part.type === "text" && isBlank(part.text) && typeof part.path.at(-1) !== "number")
    flaws = { emptyMessage: true };
  if (traits.cleansText && part.type !== "call") return flaws;
  const surrogate = findLoneSurrogate(storedAt(entry, part.path));
  return surrogate === undefined ? flaws : { ...flaws, surrogate };
}

function flawsOfCall({ name, input }: CallPart, { longestName = Infinity }: FormatTraits): Flaws | undefined {
  let flaws: Flaws | undefined;
  if (input === undefined) flaws = { noArguments: true };
  else if (!isRecord(input)) flaws = { cutOff: true };
  // A session's provider is known only at its end, so any name that some provider rejects is noted.
  const isBadName =
    isBlank(name) || name.length > Math.min(longestName, SAFE_NAME_LENGTH) || ILLEGAL_CHARACTER.test(name);
  return isBadName ? { ...flaws, badName: name } : flaws;
}

function flawsOfResult({ content, attachments, isError }: ResultPart, traits: FormatTraits): Flaws | undefined {
  let flaws: Flaws | undefined;
  if (traits.rejectsBlankText && Array.isArray(content) && content.some(isBlankBlock)) flaws = { emptyText: true };
  if (!isError) return flaws;
  if (attachments?.length) return { ...flaws, mediaInError: true };
  return saysNothing(content) ? { ...flaws, emptyError: true } : flaws;
}

/** Whether the API rejects an entry's own id. */
function isBadItemId(itemId: ItemId | undefined, { longestItemId = Infinity }: FormatTraits): boolean {
  return itemId !== undefined && (!itemId.id.startsWith(itemId.prefix) || itemId.id.length > longestItemId);
}

/** Whether a result's content is absent, or only white space. */
export function saysNothing(content: unknown): boolean {
  return content == null || isBlank(content) || (Array.isArray(content) && content.every(isBlankBlock));
}
