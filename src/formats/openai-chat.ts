import { NO_CONTENT } from "../conversation/placeholder";
import type { Path } from "../history/entry-parts";
import type { CallPart, EntryWriting, HistoryPart, PartOrigin, WrittenPart } from "../history/entry-reading";
import type { HistoryFormat } from "../history/history-format";
import { sameJson } from "../json/difference";
import { isRecord, own, type JsonObject } from "../json/record";
import {
  contentText,
  holdsContentElsewhere,
  parseArguments,
  roundExamples,
  textBlock,
  textOrEmpty,
} from "./stored-fields";

const MEDIA_TYPES: unknown[] = ["image_url", "input_audio", "file"];
const isMedia = (block: unknown) => MEDIA_TYPES.includes(own(block, "type"));

function readContent(content: unknown): HistoryPart[] {
  if (!Array.isArray(content) || content.length === 0)
    return [{ type: "text", path: ["content"], text: contentText(content) }];
  return content.map((block, index) => {
    const path = ["content", index];
    const text = own(block, "text");
    if (own(block, "type") === "text" && typeof text === "string") return { type: "text", path, text };
    return { type: isMedia(block) ? "media" : "other", path };
  });
}

function readCall(call: unknown, path: Path): HistoryPart {
  const id = textOrEmpty(own(call, "id"));
  const custom = own(call, "custom");
  if (isRecord(custom))
    return { type: "call", path, id, name: textOrEmpty(custom.name), input: { input: custom.input } };
  const named = own(call, "function");
  if (!isRecord(named)) return { type: "other", path };
  return { type: "call", path, id, name: textOrEmpty(named.name), input: parseArguments(named.arguments) };
}

function readCalls(calls: unknown): HistoryPart[] {
  if (!Array.isArray(calls)) return [];
  if (calls.length === 0) return [{ type: "emptyCalls", path: ["tool_calls"] }];
  return calls.map((call, index) => readCall(call, ["tool_calls", index]));
}

function writeCall({ id, name, input, stored, changed }: CallPart & PartOrigin): unknown {
  if (!changed) return stored;
  const call = isRecord(stored) ? stored : { id, type: "function" };
  if (isRecord(call.custom)) return { ...call, id, custom: { ...call.custom, name } };
  const named = isRecord(call.function) ? call.function : {};
  // Arguments that say the same keep their spelling.
  const text = sameJson(parseArguments(named.arguments), input) ? named.arguments : JSON.stringify(input);
  return { ...call, id, function: { ...named, name, arguments: text } };
}

function writeContent(parts: readonly WrittenPart[]): unknown {
  const [first] = parts;
  if (parts.length === 1 && first!.path.length === 1 && !first!.changed) return first!.stored;
  const texts = parts.flatMap((part) => (part.type === "text" && !isRecord(part.stored) ? part.text : []));
  if (texts.length === parts.length) return texts.join("\n");
  return parts.map((part) =>
    part.type === "text" ? { ...(isRecord(part.stored) && part.stored), ...textBlock(part.text) } : part.stored,
  );
}

function write({ role, parts, stored }: EntryWriting): JsonObject {
  const result = parts.find((part) => part.type === "result");
  // A tool's message has no flag for a failure, so a new one says it in words.
  if (result && !stored) return { role: "tool", tool_call_id: result.id, content: `Error: ${String(result.content)}` };
  if (result) return { ...stored, tool_call_id: result.id, content: result.content };

  const message: JsonObject = !stored || stored.role === "tool" ? { role } : { ...stored };
  const content = writeContent(parts.filter(({ type }) => type !== "call" && type !== "emptyCalls"));
  if (content !== undefined) message.content = content;
  const calls = parts.filter((part) => part.type === "call");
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
  traits: { longestSafeId: 40 },
  examples: roundExamples(
    { role: "user", content: "List the files." },
    {
      role: "assistant",
      content: null,
      tool_calls: [{ id: "call_1", type: "function", function: { name: "bash", arguments: '{"command":"ls"}' } }],
    },
    { role: "tool", tool_call_id: "call_1", content: "a.txt" },
  ),
  recognises({ role, content, tool_calls, tool_call_id }) {
    if (role === "tool") return typeof tool_call_id === "string";
    if (role === "assistant" && readCalls(tool_calls).some(({ type }) => type !== "other")) return true;
    return role === "developer" || (Array.isArray(content) && content.some((block) => own(block, "image_url")));
  },
  read(message) {
    const { role, content, tool_calls, tool_call_id } = message;
    if (typeof role !== "string" || holdsContentElsewhere(message)) return undefined;
    if (role === "assistant") return { role, parts: [...readContent(content), ...readCalls(tool_calls)] };
    if (role !== "tool")
      return { role: role === "system" || role === "developer" ? "system" : "user", parts: readContent(content) };
    const attachments = Array.isArray(content) ? content.filter(isMedia) : [];
    return {
      role: "user",
      parts: [{ type: "result", path: ["content"], id: textOrEmpty(tool_call_id), content, attachments }],
    };
  },
  write,
};
