import type { Path } from "../history/entry-parts";
import type { EntryReading, HistoryPart, ResultPart, WrittenPart } from "../history/entry-reading";
import type { HistoryFormat } from "../history/history-format";
import { memoizeByWord } from "../history/memoize-by-word";
import { isRecord, own, type JsonObject } from "../json/record";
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
  return { type: hasAny(block, MEDIA_KEYS) ? "media" : "other", path };
}

function readResult({ toolUseId, content, status }: JsonObject, role: string, path: Path): ResultPart {
  const attachments = Array.isArray(content) ? content.filter((block) => hasAny(block, MEDIA_KEYS)) : [];
  // The result of a tool that Bedrock runs stands in the answer.
  const server = role === "assistant";
  return {
    type: "result",
    path,
    id: textOrEmpty(toolUseId),
    content,
    attachments,
    // Only some models take a status, so a result with none may be a failure.
    isError: status == null ? undefined : status === "error",
    server,
  };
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
  write: ({ role, parts, stored }) => ({ ...(stored ?? { role }), content: parts.map(writeBlock) }),
};
