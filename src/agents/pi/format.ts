import type { Entry } from "../../conversation/entry";
import { GUARD_DENIAL } from "../../conversation/placeholder";
import { mediaFrom, withMedia } from "../../formats/media";
import { newEntries, type NewEntry, type NewSpelling } from "../../formats/new-entries";
import type { Conversation } from "../../history/conversation";
import { leadingText, type Path } from "../../history/entry-parts";
import type {
  EntryEdit,
  EntryReading,
  EntryWriting,
  HistoryPart,
  Media,
  ResultPart,
  WrittenPart,
} from "../../history/entry-reading";
import type { HistoryFormat } from "../../history/history-format";
import { isRecord, nonEmpty, own, type JsonObject } from "../../json/record";
import { PI_TARGETS, recipientOf } from "./providers";
import {
  contentText,
  holdsContentElsewhere,
  roundExamples,
  textBlock,
  textOrEmpty,
  timestampOf,
} from "../../formats/stored-fields";

const SPOKEN_ROLES: unknown[] = ["user", "assistant", "toolResult"];
/** pi's words for a call that an extension blocked with no reason. With its own reason, it looks like any failure. */
const BLOCKED = "Tool execution was blocked";
const isImage = (block: unknown) => own(block, "type") === "image";
const imageIn = (block: unknown) => mediaFrom(own(block, "data"), own(block, "mimeType"));
const wasCutShort = ({ stopReason }: JsonObject) => stopReason === "aborted" || stopReason === "error";

function readBlock(block: unknown, path: Path): HistoryPart {
  if (!isRecord(block)) return { type: "other", path };
  switch (block.type) {
    case "text":
      return { type: "text", path, text: textOrEmpty(block.text) };
    case "thinking":
      return { type: "thinking", path, text: textOrEmpty(block.thinking), signed: Boolean(block.thinkingSignature) };
    case "toolCall":
      return { type: "call", path, id: textOrEmpty(block.id), name: textOrEmpty(block.name), input: block.arguments };
    default:
      return isImage(block) ? { type: "media", path, media: imageIn(block) } : { type: "other", path };
  }
}

function readMessage(message: JsonObject, path: Path): EntryReading | undefined {
  const { role, content } = message;
  if (typeof role !== "string" || role === "tool" || holdsContentElsewhere(message)) return undefined;
  if (role === "system" || message.excludeFromContext) return { parts: [] };
  if (role === "toolResult") {
    const id = textOrEmpty(message.toolCallId);
    const attachments = Array.isArray(content) ? content.filter(isImage) : [];
    const isError = message.isError === true;
    const words = isError ? leadingText(content) : "";
    const denial = (words === BLOCKED || GUARD_DENIAL.test(words)) && { outcome: "denied" as const };
    const result: ResultPart = { type: "result", path, id, content, attachments, isError, ...denial };
    return { role: "user", parts: [withMedia(result, attachments, imageIn)] };
  }
  if (!SPOKEN_ROLES.includes(role)) return readAddition(message, path);
  const parts: HistoryPart[] =
    Array.isArray(content) && content.length > 0
      ? content.map((block, index) => readBlock(block, [...path, "content", index]))
      : [{ type: "text", path: [...path, "content"], text: contentText(content) }];
  if (role !== "assistant") return { role: "user", parts };
  return { role, parts, skipped: wasCutShort(message), recipient: recipientOf(message) };
}

/** pi sends a summary, a command that the user ran, and an extension's context as a user's words. */
function readAddition(added: JsonObject, path: Path): EntryReading {
  const said = (text: string): EntryReading => ({ role: "user", parts: [{ type: "text", path, text }] });
  const { summary, command, output, exitCode, content } = added;
  if (typeof summary === "string") return said(summary);
  if (typeof command !== "string") return { ...said(contentText(content)), injected: true };
  const failure = typeof exitCode === "number" && exitCode !== 0 && `Exit code: ${exitCode}`;
  const lines = [`I ran: ${command}`, textOrEmpty(output), added.cancelled ? "I cancelled it." : failure];
  return said(lines.filter(Boolean).join("\n"));
}

/** pi 1.10.0 can leave an earlier message out of what it sends, or send other content in its place. */
function editOf({ targetId, replacement }: JsonObject): EntryEdit {
  const target = textOrEmpty(targetId);
  if (replacement == null) return { target, omits: true };
  const content = own(replacement, "content");
  const parts = (Array.isArray(content) ? content : [textBlock(contentText(content))]).map((block, index) =>
    readBlock(block, ["replacement", "content", index]),
  );
  return { target, parts, keepsCalls: parts.flatMap((part) => (part.type === "call" ? part.id : [])) };
}

function readEntry(entry: JsonObject): EntryReading | undefined {
  const { type, message } = entry;
  if (type === undefined) return readMessage(entry, []);
  if ("role" in entry || "call_id" in entry) return undefined;
  if (type === "message" && isRecord(message)) return readMessage(message, ["message"]);
  if (type === "custom_message" || type === "branch_summary") return readAddition(entry, []);
  if (type === "session") return { parts: [], cwd: nonEmpty(entry.cwd) };
  if (type === "model_change") return { parts: [], recipient: recipientOf(entry) };
  if (type === "context_edit") return { parts: [], edits: editOf(entry) };
  if (type !== "compaction") return { parts: [] };
  // Version 1 has no ids, and counts lines.
  const kept = entry.firstKeptEntryId ?? entry.firstKeptEntryIndex;
  const restarts = typeof kept === "string" || typeof kept === "number" ? { keepsFrom: kept } : {};
  return { parts: [], restarts, summary: nonEmpty(entry.summary) };
}

function read(entry: JsonObject): EntryReading | undefined {
  const reading = readEntry(entry);
  if (!reading) return undefined;
  const { id, parentId } = entry;
  reading.timestamp = timestampOf(entry.timestamp);
  if (typeof id !== "string" || !("parentId" in entry)) return reading;
  // To edit the first prompt starts a second root.
  reading.link = { id, parent: typeof parentId === "string" ? parentId : null, opens: reading.role !== "assistant" };
  return reading;
}

function writeBlock(part: WrittenPart): unknown {
  const stored = isRecord(part.stored) ? part.stored : undefined;
  if (part.type === "text") return { ...stored, ...textBlock(part.text) };
  if (part.type !== "call" || !part.changed) return part.stored;
  return { type: "toolCall", ...stored, id: part.id, name: part.name, arguments: part.input };
}

function writeMessage(
  { role, parts, skipped }: NewEntry & { skipped?: boolean },
  stored: JsonObject | undefined,
  time: unknown,
): JsonObject {
  const [first] = parts;
  if (first?.type === "result") {
    const { id: toolCallId, isError = false } = first;
    const content = typeof first.content === "string" ? [textBlock(first.content)] : first.content;
    const toolName = stored?.toolName !== undefined && first.changed && first.call && { toolName: first.call.name };
    if (stored) return { ...stored, toolCallId, ...toolName, content, ...(isError && { isError }) };
    return { role: "toolResult", toolCallId, toolName: first.call?.name, content, isError, timestamp: time };
  }
  const staysString = typeof stored?.content === "string" && parts.length === 1 && first?.type === "text";
  const content = staysString ? first.text : parts.map(writeBlock);
  if (!stored || stored.role === "toolResult") return { role, content, timestamp: time };
  const isRevived = wasCutShort(stored) && !skipped;
  return { ...stored, content, ...(isRevived && { stopReason: "toolUse", originalStopReason: stored.stopReason }) };
}

function write(entry: EntryWriting): JsonObject {
  const { stored, neighbour, newId } = entry;
  if (neighbour.type === undefined) return writeMessage(entry, stored, neighbour.timestamp);
  const message = writeMessage(entry, stored?.message as JsonObject | undefined, own(neighbour.message, "timestamp"));
  if (stored) return { ...stored, message };
  const link = "parentId" in neighbour && { id: newId.slice(0, 8), parentId: null };
  return { type: "message", ...link, timestamp: neighbour.timestamp, message };
}

const imageBlock = ({ data, mediaType }: Media) => ({ type: "image", data, mimeType: mediaType });

const SPELLING: NewSpelling = {
  media: imageBlock,
  content: ({ text, media }) => [
    ...(text === "" && media.length > 0 ? [] : [textBlock(text)]),
    ...media.map(imageBlock),
  ],
};

const NO_TOKENS = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** pi needs these of an answer. It knows no such model, so it goes on with the user's own, and fits the ids to that. */
const ANSWER_ORIGIN = {
  api: "converted",
  provider: "toolpact",
  model: "converted",
  usage: { ...NO_TOKENS, totalTokens: 0, cost: { ...NO_TOKENS, total: 0 } },
};

function* newLines({ id, cwd, time, messages }: Conversation): Generator<JsonObject> {
  yield { type: "session", version: 3, id, timestamp: new Date(time).toISOString(), cwd };
  let parentId: string | null = null;
  let count = 0;
  for (const said of messages) {
    const timestamp = new Date(said.time).toISOString();
    for (const entry of newEntries(said, SPELLING)) {
      const message = writeMessage(entry, undefined, said.time);
      const stopReason = entry.parts.some(({ type }) => type === "call") ? "toolUse" : "stop";
      if (entry.role === "assistant") Object.assign(message, ANSWER_ORIGIN, { stopReason });
      const entryId = (++count).toString(16).padStart(8, "0");
      yield { type: "message", id: entryId, parentId, timestamp, message };
      parentId = entryId;
    }
  }
}

function display(entry: JsonObject): Entry | undefined {
  const { type, summary, message = entry } = entry;
  if (typeof summary === "string") return { type: "system", subtype: type, content: summary };
  if (type === "custom_message") return { type: "system", subtype: "custom", content: entry.content };
  if (!isRecord(message) || SPOKEN_ROLES.includes(message.role) || !readEntry(entry)?.role) return undefined;
  return { type: "system", subtype: message.role, content: message.content ?? message.command };
}

/** A pi session file, versions 1 to 3, or a list of pi's messages. */
export const pi: HistoryFormat = {
  name: "pi",
  host: "pi",
  traits: { isTranscript: true, levels: { "unanswered-call": "warning" }, cleansText: true },
  targets: PI_TARGETS,
  examples: roundExamples(
    { type: "message", id: "e1", parentId: null, message: { role: "user", content: "List the files." } },
    {
      type: "message",
      id: "e2",
      parentId: "e1",
      message: { role: "assistant", content: [{ type: "toolCall", id: "call_1", name: "ls", arguments: {} }] },
    },
    {
      type: "message",
      id: "e3",
      parentId: "e2",
      message: { role: "toolResult", toolCallId: "call_1", toolName: "ls", content: [textBlock("a.txt")] },
    },
  ),
  recognises: ({ type, role, id, message, content }) =>
    (type === "session" && typeof id === "string") ||
    (type === "message" && isRecord(message)) ||
    role === "toolResult" ||
    (Array.isArray(content) && content.some((block) => own(block, "type") === "toolCall")),
  read,
  sessionOf: ({ type, id }) => (type === "session" ? nonEmpty(id) : undefined),
  write,
  create: (conversation) => ({ lines: newLines(conversation) }),
  capacity: { mediaTypes: ["image/png", "image/jpeg", "image/gif", "image/webp"], mediaInResults: true },
  relink: (entry, parentId) => ({ ...entry, parentId }),
  withId: (entry, id) => ({ ...entry, id }),
  display,
};
