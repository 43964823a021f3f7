import { UNKNOWN_OUTCOME } from "../conversation/placeholder";
import type { CallResult } from "../history/conversation";
import type { CallPart, EntryReading, HistoryPart, OtherPart, ResultPart } from "../history/entry-reading";
import type { History } from "../history/history";
import { Turn } from "../history/turn";
import type { Item, Part } from "../history/view";
import { writtenParts } from "../history/written-parts";
import { isRecord } from "../json/record";
import { timeOf } from "../json/time-of";
import { resentItems, summariesOf } from "./compactions";
import type { MessageList } from "./message-list";
import { tally, type ConversionReport } from "./report";
import { encryptedBlocksIn, resultText } from "./result-content";
import { isFailure, type SourceReadings } from "./source-readings";

const CONTEXT = "piece of the agent's own context";

/** Gives a list all that the owner of a mended history would send, and counts the rest. */
export function addSent(history: History, readings: SourceReadings, list: MessageList, report: ConversionReport): void {
  const { leftOut, adjusted } = report;
  const summaries = summariesOf(history, readings).reverse();
  const resent = resentItems(history, readings);
  readings.findReplacements(history.original);

  function addTurn({ items, first, role }: Turn): void {
    list.endMessage();
    while (summaries.length > 0 && summaries.at(-1)!.index < first.index) addSummary();
    for (const item of items) {
      const reading = readings.of(item);
      list.setTime(timeOf(reading?.timestamp));
      if (item.skipped) tally(leftOut, "aborted answer");
      else if (reading && isContext(reading)) tally(leftOut, contextLabel(reading));
      else addItem(item, role);
      if (resent.after !== undefined && item.link?.id === resent.after) addResent();
    }
  }

  function addSummary(): void {
    const { text, parts } = summaries.pop()!;
    list.addText("user", text);
    for (const part of parts) if (part.type === "media") addContent(part, "user");
    list.endMessage();
  }

  function addResent(): void {
    const turns: Turn[] = [];
    for (const item of resent.items) {
      if (turns.at(-1)?.role === item.role) turns.at(-1)!.add(item);
      else turns.push(new Turn(item));
    }
    resent.after = undefined;
    turns.forEach(addTurn);
    list.endMessage();
  }

  function addItem(item: Item, role: Turn["role"]): void {
    const replacement = readings.replacementOf(item);
    const holdsResult = replacement && item.parts.some(({ kind }) => kind === "result");
    if (replacement && !holdsResult) for (const part of replacement) addContent(part, role);
    for (const part of item.parts) {
      if (part.kind === "call" || part.kind === "serverCall") addCall(part);
      else if (!replacement) addPart(part, role);
    }
  }

  function addPart(part: Part, role: Turn["role"]): void {
    const { kind, edit, partner } = part;
    if (edit?.made) return addContent({ ...edit.made, path: [] }, role);
    const isResult = kind === "result" || kind === "serverResult";
    if ((isResult && partner) || kind === "emptyCallList" || kind === "repeatedCall") return;
    const read = readings.partOf(part);
    if (read.type === "note" && read.text !== undefined) return list.addText("user", read.text);
    if (read.type === "note") return tally(leftOut, noteLabel(read));
    if (kind === "unknown") return tally(leftOut, "part that is not sent or not known");
    if (read.type !== "result") return addContent(read, role);
    // A repair has made words of a result whose call is lost, or has moved an error's images out of it.
    list.addText("user", edit?.label ?? `The result of ${read.id}, whose call is not on record:`);
    if (!edit?.onlyAttachments) list.addText("user", resultText(read));
    for (const media of mediaOf(read)) list.addMedia(media);
  }

  function addContent(part: HistoryPart, role: Turn["role"]): void {
    const speaker = part.isFeedback ? "user" : role;
    if (part.type === "text") {
      if (part.withoutContext !== undefined && part.withoutContext !== part.text) tally(leftOut, CONTEXT);
      list.addText(speaker, part.withoutContext ?? part.text);
    } else if (part.type === "thinking") {
      tally(leftOut, "thinking block");
    } else if (part.type === "media") {
      if (part.media && speaker === "user") list.addMedia(part.media);
      else tally(leftOut, part.media ? "attachment in an answer" : "unreadable attachment");
    }
  }

  function addCall(part: Part): void {
    const read = readings.partOf(part) as CallPart;
    const replacement = readings.replacementOf(part.source)?.find((one) => one.type === "call" && one.id === read.id);
    const edited = part.edit && writtenParts(part, (item) => ({ entry: {}, reading: readings.of(item)! }))[0];
    const { id, name, input = {} } = (replacement ?? edited ?? read) as CallPart;
    const result = resultOf(part);
    if (readings.isToldFailed(read)) result.isError = true;
    const call = { id, name: read.fullName ?? name, input: isRecord(input) ? input : { input }, result };
    const cwd = readings.folders[part.source.index];
    list.addCall(call, cwd, readings.callsMadeBy({ id: read.id, name, input, cwd }));
  }

  function resultOf({ partner, kind }: Part): CallResult {
    if (!partner) {
      tally(adjusted, "call that was given a result of unknown outcome");
      // A provider does not always record what its own tools gave.
      return { text: UNKNOWN_OUTCOME, media: [], isError: kind === "call" };
    }
    const { edit, source } = partner;
    if (edit?.call) return { text: edit.text!, media: [], isError: true };
    const stored = readings.partOf(partner) as ResultPart;
    const replacement = readings.replacementOf(source);
    const read = replacement ? replacedResult(stored, replacement) : stored;
    if (read.withoutContext !== undefined) tally(leftOut, CONTEXT);
    tally(leftOut, "encrypted piece of a result", encryptedBlocksIn(read));
    return {
      text: read.withoutContext ?? resultText(read),
      media: edit?.errorText === undefined ? mediaOf(read) : [],
      isError: isFailure(read),
    };
  }

  function mediaOf({ media = [], attachments = [] }: ResultPart): CallResult["media"] {
    tally(leftOut, "unreadable attachment", attachments.length - media.length);
    return media;
  }

  history.turns.forEach(addTurn);
  list.endMessage();
  while (summaries.length > 0) addSummary();
  for (const part of history.deferred) addPart(part, "user");

  for (const item of history.original) {
    // An entry with no role is in no turn.
    const reading = item.role ? undefined : readings.of(item);
    if (reading && isContext(reading)) tally(leftOut, contextLabel(reading));
  }

  const sent = [...history.original, ...resent.items].filter(({ role }) => role);
  const sentCalls = sent.reduce((sum, item) => sum + callsIn(readings.of(item)!.parts), 0);
  tally(leftOut, "message that was compacted, undone or a subagent's", readings.messages - sent.length);
  tally(leftOut, "call in such a message", readings.calls - sentCalls);
}

function isContext({ injected, role }: EntryReading): boolean {
  return injected === true || role === "system";
}

function contextLabel({ parts: [first] }: EntryReading): string {
  return (first?.type === "note" && first.label) || CONTEXT;
}

function noteLabel({ label, approval }: OtherPart): string {
  if (approval) return approval.asksFor === undefined ? "answer to a request for approval" : "request for approval";
  return label ?? "piece of bookkeeping, such as a step's marker, metrics or a call's second record";
}

function callsIn(parts: readonly HistoryPart[]): number {
  return parts.reduce((sum, { type }) => (type === "call" ? sum + 1 : sum), 0);
}

/** An edit gives a result either as a whole, or as its words and images. */
function replacedResult(stored: ResultPart, parts: readonly HistoryPart[]): ResultPart {
  const text = parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
  const media = parts.flatMap((part) => (part.type === "media" && part.media) || []);
  const whole = parts.find((part): part is ResultPart => part.type === "result");
  return { ...(whole ?? { ...stored, text, media, attachments: [] }), isError: stored.isError };
}
