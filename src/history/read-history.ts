import { UNKNOWN_OUTCOME } from "../conversation/placeholder";
import { isRecord, own, type JsonObject } from "../json/record";
import { findLoneSurrogate } from "../json/surrogates";
import { ConversationFinder } from "./conversation-finder";
import { isBlank, isBlankBlock, storedAt } from "./entry-parts";
import type { HistoryPart, ResultPart } from "./entry-reading";
import { History } from "./history";
import type { FormatTraits } from "./history-format";
import { readEntries, type ReadEntry, type StoredHistory } from "./stored-history";
import { Item, Outcome, Part, type Flaws, type PartKind } from "./view";

/**
 * Reads a history into the view, one entry at a time, and keeps none of its content.
 *
 * @param visit - Gets each entry once the view has what it needs of it.
 */
export function readHistory(stored: StoredHistory, visit?: (read: ReadEntry) => void): History {
  const { format } = stored;
  const traits = format.traits ?? {};
  const finder = new ConversationFinder(traits);
  for (const { index, entry, reading } of readEntries(stored)) {
    const item = new Item(index);
    if (reading.role) {
      // A system message between a call and its result parts them, as a user's does.
      item.role = reading.role === "assistant" ? "assistant" : "user";
      item.skipped = reading.skipped === true;
      item.parts = reading.parts.map((read, position) => {
        const part = new Part(kindOf(read, traits), item, position, "id" in read ? read.id : "");
        if (read.type === "result") part.outcome = outcomeOf(read);
        part.flaws = flawsOf(read, part.kind, entry, traits);
        return part;
      });
    }
    finder.add(item, reading);
    visit?.({ index, entry, reading });
  }
  return new History(format, finder.finish(), new Set(stored.lines?.tornLines));
}

/** A result that an earlier repair made up must never win over a real one. Its text is all that can mark it. */
export function outcomeOf({ content, isError }: ResultPart): Outcome {
  const text = Array.isArray(content) ? own(content[0], "text") : content;
  if (typeof text === "string" && text.length < 300 && text.endsWith(UNKNOWN_OUTCOME)) return Outcome.Placeholder;
  return isError ? Outcome.Error : Outcome.Success;
}

function kindOf(part: HistoryPart, { rejectsBlankText }: FormatTraits): PartKind {
  switch (part.type) {
    case "call":
      return part.server ? "serverCall" : "call";
    case "result":
      return part.server ? "serverResult" : "result";
    case "text":
      return rejectsBlankText && isBlank(part.text) ? "emptyText" : "content";
    case "thinking":
      return part.signed ? "signedThinking" : "content";
    case "media":
      return "content";
    case "emptyCalls":
      return "emptyCallList";
    default:
      return "unknown";
  }
}

function flawsOf(part: HistoryPart, kind: PartKind, entry: JsonObject, traits: FormatTraits): Flaws | undefined {
  let flaws: Flaws | undefined;
  if (kind === "call" && !isRecord(own(part, "input"))) flaws = { cutOff: true };
  if (kind === "emptyText" && typeof part.path.at(-1) !== "number") flaws = { emptyMessage: true };
  const content = own(part, "content");
  if (kind === "result" && traits.rejectsBlankText && Array.isArray(content) && content.some(isBlankBlock))
    flaws = { emptyText: true };
  if (traits.cleansText && kind !== "call") return flaws;
  const surrogate = findLoneSurrogate(storedAt(entry, part.path));
  return surrogate === undefined ? flaws : { ...flaws, surrogate };
}
