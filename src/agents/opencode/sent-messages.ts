import type { SentEntries } from "../../history/history-format";
import { own, type JsonObject } from "../../json/record";

/** A message's stored parts. */
export function partsOf(message: unknown): unknown[] {
  const parts = own(message, "parts");
  return Array.isArray(parts) ? parts : [];
}

/** Whether a message is a compaction's summary, written to its end. */
export function isSummary(info: unknown): boolean {
  return own(info, "summary") === true && Boolean(own(info, "finish")) && !own(info, "error");
}

/** The indexes that the last finished compaction leaves: its request and summary, the turns that it kept, and the rest. */
function afterCompaction(messages: readonly unknown[]): number[] {
  const indexes = [...messages.keys()];
  const infos = messages.map((message) => own(message, "info"));
  const summary = infos.findLastIndex(isSummary);
  const request = summary < 0 ? -1 : infos.findIndex((info) => own(info, "id") === own(infos[summary], "parentID"));
  const compaction = partsOf(messages[request]).find((part) => own(part, "type") === "compaction");
  if (!compaction || request > summary) return indexes;
  const tailId = own(compaction, "tail_start_id");
  const tail = tailId === undefined ? -1 : infos.findIndex((info) => own(info, "id") === tailId);
  const kept = tail < 0 ? [] : indexes.slice(tail, request);
  return [...indexes.slice(request, summary + 1), ...kept, ...indexes.slice(summary + 1)];
}

/** What OpenCode 1.19.5 sends of an export. A revert only marks its place; the next prompt deletes all from there on. */
export function sentMessages({ info, messages }: JsonObject): SentEntries {
  const all: unknown[] = Array.isArray(messages) ? messages : [];
  const revert = own(info, "revert");
  const reverted = revert ? all.findIndex((one) => own(own(one, "info"), "id") === own(revert, "messageID")) : -1;
  if (reverted < 0) return { indexes: afterCompaction(all) };
  const partId = own(revert, "partID");
  if (!partId) return { indexes: afterCompaction(all.slice(0, reverted)) };
  const indexes = afterCompaction(all.slice(0, reverted + 1));
  const part = partsOf(all[reverted]).findIndex((one) => own(one, "id") === partId);
  return part < 0 ? { indexes } : { indexes, endsBefore: ["parts", part] };
}
