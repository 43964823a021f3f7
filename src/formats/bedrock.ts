import type { Conversation, NewHistory } from "../history/conversation";
import { isBlank, type Path } from "../history/entry-parts";
import type { EntryReading, HistoryPart, Media, ResultPart, WrittenPart } from "../history/entry-reading";
import type { HistoryFormat } from "../history/history-format";
import { memoizeByWord } from "../history/memoize-by-word";
import { stringifyExactly } from "../json/exact-numbers";
import { isRecord, own, type JsonObject } from "../json/record";
import { isImage, mediaFrom, withMedia } from "./media";
import { newEntries, type NewEntry, type NewSpelling } from "./new-entries";
import { roundExamples, textOrEmpty } from "./stored-fields";

// A block has no `type`: its one key says what it is.
const MEDIA_KEYS = ["image", "document", "video", "audio", "searchResult"];
const BLOCK_KEYS = ["text", "toolUse", "toolResult", "reasoningContent", "guardContent", "cachePoint", ...MEDIA_KEYS];

/** What other APIs call an id or a payload. A block with one of these is not read, so that the history is refused. */
const FOREIGN_KEY = /^(id|args|arguments|parameters|output|result|tool_use_id|(tool_?)?call_?id)$/i;
const isForeignKey = memoizeByWord((key) => FOREIGN_KEY.test(key));

const hasAny = (block: unknown, keys: string[]) => keys.some((key) => own(block, key) != null);

function isOwnSpelling(fields: unknown): fields is JsonObject {
  return isRecord(fields) && !Object.keys(fields).some(isForeignKey);
}

function read({ role, content }: JsonObject): EntryReading | undefined {
  if (!Array.isArray(content) || (role !== "user" && role !== "assistant" && role !== "system")) return undefined;
  if (content.length === 0) return { role, parts: [{ type: "text", path: ["content"], text: "" }] };
  return { role, parts: content.map((block, index) => readBlock(block, role, ["content", index])) };
}

function readBlock(block: unknown, role: string, path: Path): HistoryPart {
  if (!isRecord(block)) return { type: "other", path };
  const { text, toolUse, toolResult, reasoningContent } = block;
  if (role === "assistant" && isOwnSpelling(toolUse)) {
    const { toolUseId, name, input, type } = toolUse;
    const server = type === "server_tool_use";
    return { type: "call", path, id: textOrEmpty(toolUseId), name: textOrEmpty(name), input, server };
  }
  if (isOwnSpelling(toolResult)) return readResult(toolResult, role, path);
  if (toolUse != null || toolResult != null) return { type: "other", path };
  if (typeof text === "string") return { type: "text", path, text };
  if (isRecord(reasoningContent)) {
    const { reasoningText, redactedContent } = reasoningContent;
    const signed = Boolean(redactedContent ?? own(reasoningText, "signature"));
    return { type: "thinking", path, text: textOrEmpty(own(reasoningText, "text")), signed };
  }
  return hasAny(block, MEDIA_KEYS) ? { type: "media", path, media: mediaIn(block) } : { type: "other", path };
}

const DOCUMENT_TYPES = new Map([
  ["pdf", "application/pdf"],
  ["txt", "text/plain"],
  ["md", "text/markdown"],
  ["csv", "text/csv"],
  ["html", "text/html"],
]);

function mediaIn(block: unknown): Media | undefined {
  const kind = MEDIA_KEYS.find((key) => own(block, key) != null)!;
  const format = textOrEmpty(own(own(block, kind), "format"));
  const mediaType = kind === "document" ? DOCUMENT_TYPES.get(format) : `${kind}/${format}`;
  // What lies in S3 is for Bedrock alone to fetch.
  return mediaType ? mediaFrom(own(own(own(block, kind), "source"), "bytes"), mediaType) : undefined;
}

/** The words of a result that has a block of JSON. */
function textWithJson(content: unknown): string | undefined {
  if (!Array.isArray(content) || !content.some((block) => own(block, "json") !== undefined)) return undefined;
  const wordsOf = (block: unknown) => {
    const json = own(block, "json");
    return json === undefined ? textOrEmpty(own(block, "text")) : stringifyExactly(json);
  };
  return content.map(wordsOf).filter(Boolean).join("\n");
}

function readResult({ toolUseId, content, status }: JsonObject, role: string, path: Path): ResultPart {
  const attachments = Array.isArray(content) ? content.filter((block) => hasAny(block, MEDIA_KEYS)) : [];
  // The result of a tool that Bedrock runs stands in the answer.
  const server = role === "assistant";
  const result: ResultPart = {
    type: "result",
    path,
    id: textOrEmpty(toolUseId),
    content,
    attachments,
    // Only some models take a status, so a result with none may be a failure.
    isError: status == null ? undefined : status === "error",
    server,
    text: textWithJson(content),
  };
  return withMedia(result, attachments, mediaIn);
}

function writeBlock(part: WrittenPart): unknown {
  const stored = isRecord(part.stored) ? part.stored : {};
  if (part.type === "text") return { ...stored, text: part.text };
  if (!part.changed) return part.stored;
  if (part.type === "call") {
    const { id, name, input } = part;
    return { ...stored, toolUse: { ...(stored.toolUse as JsonObject), toolUseId: id, name, input } };
  }
  if (part.type !== "result") return part.stored;
  const content = typeof part.content === "string" ? [{ text: part.content }] : part.content;
  const failure = part.isError && { status: "error" };
  return { ...stored, toolResult: { ...(stored.toolResult as JsonObject), toolUseId: part.id, content, ...failure } };
}

function write({ role, parts, stored }: NewEntry): JsonObject {
  return { ...(stored ?? { role }), content: parts.map(writeBlock) };
}

function create({ messages }: Conversation): NewHistory {
  let documents = 0;
  const mediaBlock = (media: Media) => {
    const file = { format: media.mediaType.split("/")[1], source: { bytes: media.data } };
    // No two documents of a request may have one name.
    return isImage(media) ? { image: file } : { document: { ...file, name: `document-${++documents}` } };
  };
  const spelling: NewSpelling = {
    results: "grouped",
    media: mediaBlock,
    content: ({ text, media }) => [...(isBlank(text) ? [] : [{ text }]), ...media.map(mediaBlock)],
  };
  // Converse wants the roles to take turns.
  const turns: { role: NewEntry["role"]; parts: WrittenPart[] }[] = [];
  for (const { role, parts } of messages.flatMap((message) => newEntries(message, spelling))) {
    if (turns.at(-1)?.role === role) turns.at(-1)!.parts.push(...parts);
    else turns.push({ role, parts: [...parts] });
  }
  return { document: turns.map(write) };
}

function recognises(message: JsonObject): boolean {
  const { content } = message;
  if (!Array.isArray(content) || !read(message)) return false;
  return content.some((block) => own(block, "type") === undefined && hasAny(block, BLOCK_KEYS));
}

/** A list of messages, as Amazon Bedrock's Converse API takes them. */
export const bedrock: HistoryFormat = {
  name: "bedrock",
  bodyField: "messages",
  traits: {
    results: "grouped",
    mergesAnswers: true,
    rejectsBlankText: true,
    // Versions of the API's reference differ on `.` and `:`, so they pass.
    idPattern: "^[a-zA-Z0-9_.:-]{1,64}$",
    longestName: 64,
    strictNames: true,
    levels: {
      "split-results": "error",
      "empty-error-result": "error",
      // No report shows that Converse itself rejects any of the rest.
      "text-before-result": "warning",
      "lone-surrogate": "warning",
      "split-server-tool": "off",
      "text-closes-server-tool": "off",
    },
  },
  targets: {
    // Converse hands the history on to the model, whose own rules then apply too.
    claude: {
      models: "anthropic\\.claude",
      traits: {
        strictIds: true,
        levels: { "text-before-result": "error", "image-in-error-result": "error", "ends-in-thinking": "error" },
      },
    },
  },
  examples: roundExamples(
    { role: "user", content: [{ text: "List the files." }] },
    { role: "assistant", content: [{ toolUse: { toolUseId: "call_1", name: "bash", input: { command: "ls" } } }] },
    { role: "user", content: [{ toolResult: { toolUseId: "call_1", content: [{ text: "a.txt" }] } }] },
  ),
  readBody: ({ modelId }) => (typeof modelId === "string" ? { model: modelId } : {}),
  recognises,
  read,
  write,
  create,
  capacity: {
    mediaTypes: ["image/png", "image/jpeg", "image/gif", "image/webp", "application/pdf"],
    mediaInResults: true,
  },
};
