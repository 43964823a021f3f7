import type { Path } from "../history/entry-parts";
import type { CallPart, HistoryPart, Media, PartOrigin, ResultPart, WrittenPart } from "../history/entry-reading";
import type { HistoryFormat } from "../history/history-format";
import { isRecord, own, type JsonObject } from "../json/record";
import { AI_SDK_CAPACITY, AI_SDK_LEVELS, mediaIn, readPlainPart, writePlainPart } from "./ai-sdk-parts";
import { withMedia } from "./media";
import { newEntries, type NewEntry } from "./new-entries";
import { roundExamples, textOrEmpty } from "./stored-fields";

const FAILURES: unknown[] = ["error-text", "error-json", "execution-denied"];

function readCall(block: JsonObject, path: Path): CallPart {
  const { toolCallId, toolName, input } = block;
  const call: CallPart = { type: "call", path, id: textOrEmpty(toolCallId), name: textOrEmpty(toolName), input };
  return block.providerExecuted === true ? { ...call, server: true, needsNoResult: true } : call;
}

/** Whether an item of a tool's output is an image or a document that is stored whole. */
function isFile(item: unknown): boolean {
  return typeof own(item, "mediaType") === "string" && own(item, "data") !== undefined;
}

function readResult({ toolCallId, output }: JsonObject, path: Path, server: boolean): HistoryPart {
  // Version 4 had `result` in place of a typed `output`.
  if (!isRecord(output) || typeof output.type !== "string") return { type: "other", path };
  const content = output.type === "execution-denied" ? (output.reason ?? "The call was denied.") : output.value;
  const items: unknown[] = output.type === "content" && Array.isArray(content) ? content : [];
  const attachments = items.filter(isFile);
  const isError = FAILURES.includes(output.type);
  const denial = output.type === "execution-denied" && { outcome: "denied" as const };
  const id = textOrEmpty(toolCallId);
  return withMedia({ type: "result", path, id, content, attachments, isError, server, ...denial }, items, mediaIn);
}

function readBlock(block: unknown, path: Path, role: unknown): HistoryPart {
  if (!isRecord(block)) return { type: "other", path };
  const { type } = block;
  const id = textOrEmpty(block.approvalId);
  if (role === "tool") {
    if (type === "tool-approval-response") return { type: "note", path, approval: { id } };
    return type === "tool-result" ? readResult(block, path, false) : { type: "other", path };
  }
  if (role !== "assistant") return readPlainPart(block, path);
  if (type === "tool-call" && !("args" in block)) return readCall(block, path);
  if (type === "tool-result") return readResult(block, path, true);
  if (type === "tool-approval-request")
    return { type: "note", path, approval: { id, asksFor: textOrEmpty(block.toolCallId) } };
  return readPlainPart(block, path);
}

/** One that has other fields, such as a call's id, is another format's. */
function isEmptyToolMessage({ role, content, providerOptions, ...others }: JsonObject): boolean {
  const isEmpty = content == null || content === "" || (Array.isArray(content) && content.length === 0);
  return role === "tool" && isEmpty && Object.keys(others).every((key) => key === "id");
}

function readContent(message: JsonObject): HistoryPart[] | undefined {
  const { role, content } = message;
  if (role === "tool" && isEmptyToolMessage(message)) return [{ type: "emptyCalls", path: [] }];
  if (Array.isArray(content)) return content.map((block, index) => readBlock(block, ["content", index], role));
  if (typeof content !== "string" || role === "tool") return undefined;
  return [{ type: "text", path: ["content"], text: content }];
}

function writeResult({ id, content, isError, call, stored }: ResultPart & PartOrigin): JsonObject {
  const named = { toolCallId: id, ...(call && { toolName: call.name }) };
  if (isRecord(stored)) return { ...stored, ...named };
  return { type: "tool-result", ...named, output: { type: isError ? "error-text" : "text", value: content } };
}

function writeBlock(part: WrittenPart): unknown {
  if (part.type === "result") return writeResult(part);
  if (part.type === "call") {
    const stored = isRecord(part.stored) ? part.stored : { type: "tool-call" };
    return part.changed ? { ...stored, toolCallId: part.id, toolName: part.name, input: part.input } : stored;
  }
  // An image that was a tool's output has another type in a user's message.
  if (part.type === "media" && part.path.length === 0) return { ...(part.stored as JsonObject), type: "file" };
  return writePlainPart(part);
}

/** A request for approval names its call, so it follows that call to a new id. */
function writeBlocks(parts: readonly WrittenPart[]): unknown[] {
  const newIds = new Map<unknown, string>();
  return parts.map((part) => {
    if (part.type === "call") newIds.set(textOrEmpty(own(part.stored, "toolCallId")), part.id);
    const toolCallId = part.type === "note" ? newIds.get(part.approval?.asksFor) : undefined;
    return toolCallId === undefined ? writeBlock(part) : { ...(part.stored as JsonObject), toolCallId };
  });
}

function write({ role, parts, stored }: NewEntry): JsonObject {
  const isOfTools = role === "user" && parts.some(({ type }) => type === "result" || type === "note");
  const message = { ...stored, role: isOfTools ? "tool" : role };
  const [first] = parts;
  if (typeof stored?.content === "string" && parts.length === 1 && first?.type === "text")
    return { ...message, content: first.text };
  return { ...message, content: writeBlocks(parts) };
}

function fileBlock({ mediaType, data, url }: Media): JsonObject {
  return { type: "file", mediaType, data: data ?? url };
}

const OWN_TYPES: unknown[] = ["tool-call", "tool-result", "tool-approval-request", "tool-approval-response"];

/** A list of the Vercel AI SDK's `ModelMessage`s, in versions 5 to 7. */
export const aiSdk: HistoryFormat = {
  name: "ai-sdk",
  bodyField: "messages",
  traits: { keepsTextFromResults: true, levels: AI_SDK_LEVELS },
  examples: roundExamples(
    { role: "user", content: "List the files." },
    {
      role: "assistant",
      content: [{ type: "tool-call", toolCallId: "call_1", toolName: "bash", input: { command: "ls" } }],
    },
    {
      role: "tool",
      content: [{ type: "tool-result", toolCallId: "call_1", toolName: "bash", output: { type: "text", value: "a" } }],
    },
  ),
  recognises(message) {
    const { role, content } = message;
    if (role === "tool" && isEmptyToolMessage(message)) return true;
    return Array.isArray(content) && content.some((block) => OWN_TYPES.includes(own(block, "type")));
  },
  read(message) {
    const role = message.role === "tool" ? "user" : message.role;
    if (role !== "user" && role !== "assistant" && role !== "system") return undefined;
    const parts = readContent(message);
    return parts && { role, parts };
  },
  write,
  create: ({ messages }) => ({
    document: messages.flatMap((message) => newEntries(message, { results: "grouped", media: fileBlock })).map(write),
  }),
  capacity: AI_SDK_CAPACITY,
};
