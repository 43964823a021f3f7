import { isBlank, leadingText, type Path } from "../history/entry-parts";
import type { CallResult, ConversationMessage, FormatCapacity } from "../history/conversation";
import type { HistoryPart, Media, ResultPart, WrittenPart } from "../history/entry-reading";
import type { FormatTraits, HistoryFormat } from "../history/history-format";
import { isRecord, mapped, own, type JsonObject } from "../json/record";
import { mediaFrom } from "./media";
import { newEntries, type NewEntry, type NewSpelling } from "./new-entries";
import { contentText, holdsContentElsewhere, roundExamples, textBlock, textOrEmpty } from "./stored-fields";
import { contentWithReferences, toolNamesOf, toolReferencesIn } from "./tool-references";

const MEDIA_TYPES: unknown[] = ["image", "document", "search_result"];
/** Where no decision is on record, only Claude Code's words tell a denial from a failure. */
const DENIAL = /^(The user doesn't want to proceed with this tool use|Permission to use .* has been denied)/;

/** The parts of a message's content, which stands at `path`. */
export function readContent(content: unknown, role: string, path: Path): HistoryPart[] {
  if (!Array.isArray(content) || content.length === 0) return [{ type: "text", path, text: contentText(content) }];
  return mapped(content, (block, index) => readBlock(block, role, [...path, index]));
}

function readBlock(block: unknown, role: string, path: Path): HistoryPart {
  if (!isRecord(block) || typeof block.type !== "string") return { type: "other", path };
  const { type } = block;
  if (type === "text" && typeof block.text === "string") return { type, path, text: block.text };
  if (type === "tool_result" || (role === "assistant" && type.endsWith("_tool_result"))) return readResult(block, path);
  if (role === "assistant" && (type === "tool_use" || type.endsWith("_tool_use"))) {
    const { id, name, input } = block;
    return { type: "call", path, id: textOrEmpty(id), name: textOrEmpty(name), input, server: type !== "tool_use" };
  }
  if (type === "thinking" || type === "redacted_thinking") {
    const signed = type === "redacted_thinking" || Boolean(block.signature);
    return { type: "thinking", path, text: textOrEmpty(block.thinking), signed };
  }
  if (!MEDIA_TYPES.includes(type)) return { type: "other", path };
  const media = mediaIn(block);
  return { type: "media", path, ...(media && { media }) };
}

function mediaIn(block: unknown): Media | undefined {
  const source = own(block, "source");
  const mediaType = own(source, "media_type") ?? (own(block, "type") === "image" ? "image/*" : "application/pdf");
  return mediaFrom(own(source, own(source, "type") === "base64" ? "data" : "url"), mediaType);
}

function readResult({ type, tool_use_id, content, is_error }: JsonObject, path: Path): ResultPart {
  const server = type !== "tool_result";
  const isError = is_error === true || (server && String(own(content, "type")).endsWith("_error"));
  const toolReferences = toolReferencesIn(content);
  const attachments = Array.isArray(content) ? content.filter((one) => MEDIA_TYPES.includes(own(one, "type"))) : [];
  const result: HistoryPart = {
    type: "result",
    path,
    id: textOrEmpty(tool_use_id),
    content,
    attachments,
    isError,
    server,
  };
  if (toolReferences) result.toolReferences = toolReferences;
  if (attachments.length > 0) result.media = attachments.flatMap((block) => mediaIn(block) ?? []);
  if (isError && DENIAL.test(leadingText(content))) result.outcome = "denied";
  // Code that the provider ran, and that failed, gives an ordinary result with the exit code in it.
  if (server && own(content, "return_code")) result.outcome = "failure";
  return result;
}

/** A message with these parts. Content that was a string stays one while it is only text. */
export function writeMessage(stored: JsonObject | undefined, { role, parts }: NewEntry): JsonObject {
  const [first] = parts;
  const staysString = typeof stored?.content === "string" && parts.length === 1 && first?.type === "text";
  return { ...(stored ?? { role }), content: staysString ? first.text : parts.map(writeBlock) };
}

function writeBlock(part: WrittenPart): unknown {
  const stored = isRecord(part.stored) ? part.stored : undefined;
  if (part.type === "text") return stored?.type === "text" ? { ...stored, text: part.text } : textBlock(part.text);
  if (!part.changed) return part.stored;
  if (part.type === "call") return { type: "tool_use", ...stored, id: part.id, name: part.name, input: part.input };
  if (part.type !== "result") return part.stored;
  if (part.server && !stored) return failedServerResult(part.call!.stored as JsonObject, String(part.content));
  const failure = part.isError && !part.server && { is_error: true };
  return {
    ...(stored ?? { type: "tool_result" }),
    tool_use_id: part.id,
    content: contentWithReferences(part),
    ...failure,
  };
}

/** Each server tool has a result type of its own. */
function failedServerResult({ type, id, name }: JsonObject, text: string): JsonObject {
  if (type === "mcp_tool_use")
    return { type: "mcp_tool_result", tool_use_id: id, is_error: true, content: [textBlock(text)] };
  const result = `${String(name).replace(/^(tool_search)_tool.*/, "$1")}_tool_result`;
  return { type: result, tool_use_id: id, content: { type: `${result}_error`, error_code: "unavailable" } };
}

function mediaBlock({ mediaType, data, url }: Media): JsonObject {
  const source = data === undefined ? { type: "url", url } : { type: "base64", media_type: mediaType, data };
  return { type: mediaType.startsWith("image/") ? "image" : "document", source };
}

function resultContent({ text, media }: CallResult): unknown {
  return media.length === 0 ? text : [...(isBlank(text) ? [] : [textBlock(text)]), ...media.map(mediaBlock)];
}

const SPELLING: NewSpelling = { results: "grouped", media: mediaBlock, content: resultContent };

/** The API's messages for one message of a new history. */
export function newMessages(message: ConversationMessage): JsonObject[] {
  return newEntries(message, SPELLING).map((entry) => writeMessage(undefined, entry));
}

/** The media that the Messages API takes. */
export const API_CAPACITY: FormatCapacity = {
  mediaTypes: ["image/png", "image/jpeg", "image/gif", "image/webp", "application/pdf"],
  mediaByUrl: true,
  mediaInResults: true,
};

function isOwnBlock(block: unknown): boolean {
  const type = String(own(block, "type"));
  if (type === "thinking") return own(block, "signature") !== undefined;
  if (type === "image" || type === "document") return own(block, "source") !== undefined;
  return /tool_(use|result)$|^redacted_thinking$/.test(type);
}

/** What the Messages API asks of a history, however that is stored. */
export const API_TRAITS: FormatTraits = {
  mergesAnswers: true,
  strictIds: true,
  rejectsBlankText: true,
  longestName: 200,
  levels: { "empty-error-result": "error", "image-in-error-result": "error" },
};

/** A list of messages, as the Anthropic Messages API takes them. */
export const anthropic: HistoryFormat = {
  name: "anthropic",
  bodyField: "messages",
  traits: { ...API_TRAITS, results: "grouped", levels: { ...API_TRAITS.levels, "ends-in-thinking": "error" } },
  // Other servers that take this format sign no thinking.
  targets: { anthropic: { models: "claude", traits: { levels: { "unsigned-thinking": "error" } } } },
  examples: roundExamples(
    { role: "user", content: "List the files." },
    { role: "assistant", content: [{ type: "tool_use", id: "call_1", name: "Bash", input: { command: "ls" } }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "call_1", content: "a.txt" }] },
  ),
  readBody: (body) => ({ tools: toolNamesOf(body) }),
  recognises: ({ content }) => Array.isArray(content) && content.some(isOwnBlock),
  read(message) {
    const { role, content } = message;
    if (holdsContentElsewhere(message)) return undefined;
    if (role === "system") return { parts: [] };
    if (role !== "user" && role !== "assistant") return undefined;
    return { role, parts: readContent(content, role, ["content"]) };
  },
  write: (entry) => writeMessage(entry.stored, entry),
  create: ({ messages }) => ({ document: messages.flatMap(newMessages) }),
  capacity: API_CAPACITY,
};
