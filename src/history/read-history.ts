import { UNKNOWN_OUTCOME } from "../conversation/placeholder";
import { ConversationFinder } from "./conversation-finder";
import { isBlank, isCallOrResult, leadingText } from "./entry-parts";
import type { EntryMemo } from "./entry-memo";
import type { HistoryPart, ResultPart } from "./entry-reading";
import { History } from "./history";
import type { FormatTraits } from "./history-format";
import { linkApprovals } from "./link-approvals";
import { flawsOfEntry } from "./part-flaws";
import { Recipients } from "./recipients";
import { onlySent } from "./sent-entries";
import { readEntries, type ReadEntry, type StoredHistory } from "./stored-history";
import { requestFacts, targetNamed, targetOfModel, traitsFor, withLevels } from "./traits-for";
import { Item, Outcome, Part, type Marks, type PartKind } from "./view";

// In some formats nearly every part has one of these marks, so the parts share them.
const PAIRS_BY_NAME: Marks = Object.freeze({ pairsByName: true });
const NEEDS_FOLLOWER: Marks = Object.freeze({ needsFollower: true });

/**
 * Reads a history into the view, one entry at a time, and keeps none of its content.
 *
 * @param visit - Gets each entry once the view has what it needs of it.
 * @param memo - Keeps what each entry says, for the check of a repair.
 */
export function readHistory(stored: StoredHistory, visit?: (read: ReadEntry) => void, memo?: EntryMemo): History {
  const { format } = stored;
  const request = requestFacts(format, stored.body);
  const target =
    stored.target === undefined
      ? targetOfModel(format, request.model)
      : targetNamed(format, stored.target, stored.source);
  let traits = traitsFor(format, target, request);
  const finder = new ConversationFinder(traits, stored.mend?.includes("broken-parent-link") === true, !stored.list);
  let isFormatSure = stored.forced !== undefined || target !== undefined;
  let hasApprovals = false;
  const recipients = new Recipients();

  function add({ index, entry, reading, facts }: ReadEntry): Item {
    if (reading.continues) request.continues = true;
    const item = new Item(index);
    if (reading.role) {
      // A system message between a call and its result parts them, as a user's does.
      item.role = reading.role === "assistant" ? "assistant" : "user";
      if (reading.skipped === true) item.skipped = true;
      const flaws = (facts.flaws ??= flawsOfEntry(reading, entry, traits));
      item.parts = reading.parts.map((read, position) => {
        const part = new Part(kindOf(read, traits), item, position, isCallOrResult(read) ? read.id : "");
        if (read.type === "result") part.outcome = outcomeOf(read);
        if (flaws[position]) part.flaws = flaws[position];
        part.marks = marksOf(read);
        hasApprovals ||= part.kind === "approval";
        return part;
      });
    }
    if (reading.recipient) recipients.add(item, reading.recipient);
    finder.add(item, reading);
    return item;
  }

  for (const read of readEntries(stored, memo?.entriesFor(format, target, stored.list?.length))) {
    isFormatSure ||= format.recognises(read.entry);
    if (!stored.log?.dropped.has(read.index)) add(read);
    read.held?.forEach((held, position) => (add(held).heldAt = position));
    visit?.(read);
  }
  const followed = finder.finish();
  if (request.sent) followed.items = onlySent(followed.items, request.sent, stored);
  // A session may change its provider, and all of it then goes to the last one.
  const next = recipients.next(followed.items);
  if (next) recipients.markOthers(followed.items, { ...next, target: stored.target ?? next.target });
  const named = next?.target === undefined ? undefined : format.targets?.[next.target];
  traits = traitsFor(format, target ?? named, request);
  if (hasApprovals) linkApprovals(followed.items);
  // Plain text fits several formats, and not all of their providers mind these.
  const sureTraits = isFormatSure
    ? traits
    : withLevels(traits, { "empty-content": "doubt", "ends-in-thinking": "doubt" });
  return new History(format, sureTraits, request, followed, new Set(stored.lines?.tornLines));
}

/** A result that an earlier repair made up must never win over a real one. Its text is all that can mark it. */
export function outcomeOf({ content, isError }: ResultPart): Outcome {
  const text = leadingText(content);
  if (text.length < 300 && text.endsWith(UNKNOWN_OUTCOME)) return Outcome.Placeholder;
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
      return part.signed ? "signedThinking" : "thinking";
    case "media":
      return "content";
    case "note":
      return part.approval ? "approval" : "unknown";
    case "repeatedCall":
      return "repeatedCall";
    case "emptyCalls":
      return "emptyCallList";
    default:
      return "unknown";
  }
}

function marksOf(part: HistoryPart): Marks | undefined {
  if (part.type === "thinking") return part.needsFollower ? NEEDS_FOLLOWER : undefined;
  if (part.type === "result") return part.name === undefined ? undefined : PAIRS_BY_NAME;
  if (part.type === "note") return part.approval && { approval: part.approval };
  if (part.type !== "call") return undefined;
  const { needsNoResult, signed, pairsByName } = part;
  if (needsNoResult || signed) return { needsNoResult, signed, pairsByName };
  return pairsByName ? PAIRS_BY_NAME : undefined;
}
