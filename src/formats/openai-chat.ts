import { NO_CONTENT } from "../conversation/placeholder";
import type { Path } from "../history/entry-parts";
import type { CallPart, HistoryPart, Media, PartOrigin, ResultPart, WrittenPart } from "../history/entry-reading";
import type { HistoryFormat } from "../history/history-format";
import { sameJson } from "../json/difference";
import { stringifyExactly } from "../json/exact-numbers";
import { isRecord, own, type JsonObject } from "../json/record";
import { isImage, mediaFrom, urlOf, withMedia } from "./media";
import { newEntries, type NewEntry } from "./new-entries";
import {
  contentText,
  errorInWords,
  holdsContentElsewhere,
  parseArguments,
  roundExamples,
  textBlock,
  textOrEmpty,
} from "./stored-fields";

const LEGACY_CALL = "function_call";
const MEDIA_TYPES: unknown[] = ["image_url", "input_audio", "file"];
const isMedia = (block: unknown) => MEDIA_TYPES.includes(own(block, "type"));

function mediaIn(block: unknown): Media | undefined {
  const image = own(block, "image_url");
  const audio = own(block, "input_audio");
  if (image) return mediaFrom(own(image, "url") ?? image);
  if (audio) return mediaFrom(own(audio, "data"), `audio/${textOrEmpty(own(audio, "format"))}`);
  return mediaFrom(own(own(block, "file"), "file_data"), "application/pdf");
}

function mediaBlock(media: Media): JsonObject {
  if (isImage(media)) return { type: "image_url", image_url: { url: urlOf(media) } };
  // The API fetches no document, so the model gets its address.
  if (media.url !== undefined) return textBlock(media.url);
  return { type: "file", file: { filename: "document.pdf", file_data: urlOf(media) } };
}

function readContent(content: unknown, calls: readonly HistoryPart[] = []): HistoryPart[] {
  if (!Array.isArray(content) || content.length === 0)
    return [{ type: "text", path: ["content"], text: contentText(content) }];
  const callIds = new Set<unknown>(calls.filter((part) => part.type === "call").map(({ id }) => id));
  return content.map((block, index) => {
    const path = ["content", index];
    const text = own(block, "text");
    if (own(block, "type") === "text" && typeof text === "string") return { type: "text", path, text };
    if (own(block, "type") === "tool_use" && callIds.has(own(block, "id"))) return { type: "repeatedCall", path };
    return isMedia(block) ? { type: "media", path, media: mediaIn(block) } : { type: "other", path };
  });
}

function readCall(call: unknown, path: Path): HistoryPart {
  if (!isRecord(call)) return { type: "other", path };
  const { custom, function: named } = call;
  const id = textOrEmpty(call.id);
  if (isRecord(custom))
    return { type: "call", path, id, name: textOrEmpty(custom.name), input: { input: custom.input } };
  return isRecord(named) ? readFunction(named, id, path) : { type: "other", path };
}

function readFunction({ name, arguments: text }: JsonObject, id: string, path: Path): CallPart {
  return { type: "call", path, id, name: textOrEmpty(name), input: text == null ? undefined : parseArguments(text) };
}

function readAnswer({ content, reasoning_content, tool_calls, function_call }: JsonObject): HistoryPart[] {
  const calls = readCalls(tool_calls);
  const parts = readContent(content, calls);
  for (const call of calls) parts.push(call);
  if (typeof reasoning_content === "string")
    parts.unshift({ type: "thinking", path: ["reasoning_content"], text: reasoning_content });
  // The call of the older API has no id, and that API never asked for its result.
  if (isRecord(function_call))
    parts.push({ ...readFunction(function_call, "", [LEGACY_CALL]), pairsByName: true, needsNoResult: true });
  return parts;
}

function readCalls(calls: unknown): HistoryPart[] {
  if (!Array.isArray(calls)) return [];
  if (calls.length === 0) return [{ type: "emptyCalls", path: ["tool_calls"] }];
  return calls.map((call, index) => readCall(call, ["tool_calls", index]));
}

function writeCall(part: CallPart & PartOrigin): unknown {
  const { id, name, stored, changed } = part;
  if (!changed) return stored;
  const call = isRecord(stored) ? stored : { id, type: "function" };
  if (isRecord(call.custom)) return { ...call, id, custom: { ...call.custom, name } };
  return { ...call, id, function: writeFunction(call.function, part) };
}

function writeFunction(stored: unknown, { name, input }: CallPart): JsonObject {
  const named = isRecord(stored) ? stored : {};
  // Arguments that say the same keep their spelling.
  const isSame = named.arguments != null && sameJson(parseArguments(named.arguments), input);
  return { ...named, name, arguments: isSame ? named.arguments : stringifyExactly(input) };
}

function writeContent(parts: readonly WrittenPart[]): unknown {
  const [first] = parts;
  if (!first) return null;
  if (parts.length === 1 && first!.path.length === 1 && !first!.changed) return first!.stored;
  const texts = parts.flatMap((part) => (part.type === "text" && !isRecord(part.stored) ? part.text : []));
  if (texts.length === parts.length) return texts.join("\n");
  return parts.map((part) =>
    part.type === "text" ? { ...(isRecord(part.stored) && part.stored), ...textBlock(part.text) } : part.stored,
  );
}

function writeResult(result: ResultPart & PartOrigin, stored: JsonObject | undefined): JsonObject {
  const { id, name, call } = result;
  // A tool's message has no flag for a failure, so a new one says it in words.
  const content = stored || !result.isError ? result.content : errorInWords(String(result.content));
  if (name !== undefined) return { ...stored, role: "function", name, content };
  const toolName = stored?.name !== undefined && result.changed && call && { name: call.name };
  return { ...stored, role: "tool", tool_call_id: id, ...toolName, content };
}

function write({ role, parts, stored }: NewEntry): JsonObject {
  const result = parts.find((part) => part.type === "result");
  if (result) return writeResult(result, stored);

  const message: JsonObject =
    !stored || stored.role === "tool" || stored.role === "function" ? { role } : { ...stored };
  const content = writeContent(parts.filter(({ type }) => !["call", "emptyCalls", "thinking"].includes(type)));
  if (content !== undefined) message.content = content;
  for (const part of parts) {
    if (part.type === "thinking") message.reasoning_content = part.text;
    if (part.type === "call" && part.pairsByName && part.changed)
      message[LEGACY_CALL] = writeFunction(part.stored, part);
  }
  const calls = parts.filter((part) => part.type === "call").filter((call) => !call.pairsByName);
  if (calls.length > 0 || parts.some(({ type }) => type === "emptyCalls"))
    return { ...message, tool_calls: calls.map(writeCall) };
  if (!Array.isArray(message.tool_calls)) return message;
  // An answer with no calls must have content.
  const { tool_calls, ...rest } = message;
  return { ...rest, content: content ?? NO_CONTENT };
}

/** A list of OpenAI Chat Completions messages. */
export const openaiChat: HistoryFormat = {
  name: "openai-chat",
  bodyField: "messages",
  // Ids are not strict, because several servers give every turn's call the same one.
  traits: { longestSafeId: 40, levels: { "orphan-by-name": "off", "lone-surrogate": "warning" } },
  targets: {
    openai: { models: "^(openai/)?(gpt-(?!oss)|chatgpt|o\\d)", traits: { levels: { "empty-call-list": "error" } } },
    mistral: {
      models: "^(mistral/)?(open-)?(mi[sx]|mini|code|dev|magi|pix|vox)s?tral",
      traits: {
        idPattern: "^[a-zA-Z0-9]{9}$",
        strictNames: true,
        longestName: 64,
        // Its newer servers take a prompt after a result.
        levels: { "empty-call-list": "off", "prompt-after-result": "warning" },
      },
    },
    deepseek: { models: "^(deepseek/)?deepseek-", traits: { levels: { "missing-reasoning": "error" } } },
  },
  readBody: ({ thinking, model }) => ({ thinks: own(thinking, "type") === "enabled" || model === "deepseek-reasoner" }),
  examples: roundExamples(
    { role: "user", content: "List the files." },
    {
      role: "assistant",
      content: null,
      tool_calls: [{ id: "call_1", type: "function", function: { name: "bash", arguments: '{"command":"ls"}' } }],
    },
    { role: "tool", tool_call_id: "call_1", content: "a.txt" },
  ),
  recognises(message) {
    const { role, content, tool_calls, tool_call_id, name } = message;
    if (role === "tool") return typeof tool_call_id === "string";
    if (role === "function") return typeof name === "string";
    if (role === "assistant") {
      const hasOwnField = isRecord(message[LEGACY_CALL]) || "refusal" in message || "reasoning_content" in message;
      return hasOwnField || readCalls(tool_calls).some(({ type }) => type !== "other");
    }
    const isPicture = (block: unknown) => own(block, "type") === "image_url";
    return role === "developer" || (Array.isArray(content) && content.some(isPicture));
  },
  read(message) {
    const { role, content, tool_call_id, name } = message;
    if (typeof role !== "string" || holdsContentElsewhere(message)) return undefined;
    if (role === "assistant") return { role, parts: readAnswer(message) };
    if (role !== "tool" && role !== "function")
      return { role: role === "system" || role === "developer" ? "system" : "user", parts: readContent(content) };
    const attachments = Array.isArray(content) ? content.filter(isMedia) : [];
    const id = role === "tool" ? textOrEmpty(tool_call_id) : "";
    const result: ResultPart = { type: "result", path: ["content"], id, content, attachments };
    if (role === "function") result.name = textOrEmpty(name);
    return { role: "user", parts: [withMedia(result, attachments, mediaIn)] };
  },
  write,
  create: ({ messages }) => ({
    document: messages.flatMap((message) => newEntries(message, { media: mediaBlock })).map(write),
  }),
  capacity: { mediaTypes: ["image/*", "application/pdf"], mediaByUrl: true, lacksErrorFlag: true },
};
