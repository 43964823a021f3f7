import { contentText } from "../../formats/stored-fields";
import type { CallPart, EntryWriting, PartOrigin, ResultPart, WrittenPart } from "../../history/entry-reading";
import { sameJson } from "../../json/difference";
import { isRecord, own, type JsonObject } from "../../json/record";
import { inputOf, outputOf } from "./read-event";

/** The event for an entry that a repair has changed or made. */
export function writeEvent({ role, parts, stored, neighbour, newId }: EntryWriting): JsonObject {
  const [type, data] = eventOf(role, parts, stored);
  if (stored) return { ...stored, type, data };
  // Copilot CLI resumes a session in the order of its lines, so no later event needs a new `parentId`.
  const { id = null, timestamp, agentId } = neighbour;
  return { type, data, id: newId, timestamp, parentId: id, ...(agentId !== undefined && { agentId }) };
}

function eventOf(role: string, parts: readonly WrittenPart[], stored?: JsonObject): [type: string, data: JsonObject] {
  const [first] = parts;
  if (first?.type === "result") return ["tool.execution_complete", resultData(first)];
  if (first?.type === "call" && stored?.type === "tool.execution_start")
    return [stored.type, writeCall(first, "toolName")];

  const content = parts.flatMap((part) => (part.type === "text" && part.text ? part.text : [])).join("\n");
  const dataIfIs = (type: string) => (stored?.type === type && isRecord(stored.data) ? stored.data : undefined);
  if (role === "assistant") {
    const data: JsonObject = { ...(dataIfIs("assistant.message") ?? { messageId: "" }), content };
    const toolRequests = parts.flatMap((part) => (part.type === "call" ? [writeCall(part, "name")] : []));
    if (toolRequests.length > 0 || "toolRequests" in data) data.toolRequests = toolRequests;
    const thinking = parts.find((part) => part.type === "thinking");
    if (thinking?.text) data.reasoningText = thinking.text;
    return ["assistant.message", data];
  }
  if (role === "system" && stored) return [String(stored.type), { ...(stored.data as JsonObject), content }];

  const data: JsonObject = { ...dataIfIs("user.message"), content, ...inSubagent(stored?.data) };
  if (content !== own(stored?.data, "content")) delete data.transformedContent;
  const attachments = parts.flatMap((part) => (part.type !== "text" && part.stored ? [part.stored] : []));
  if (attachments.length > 0) data.attachments = attachments;
  return ["user.message", data];
}

/** The field that says whose event it is, in versions that have no `agentId`. */
function inSubagent(data: unknown): JsonObject {
  const parentToolCallId = own(data, "parentToolCallId");
  return parentToolCallId === undefined ? {} : { parentToolCallId };
}

function writeCall({ id, name, input, stored }: CallPart & PartOrigin, nameField: string): JsonObject {
  const call = isRecord(stored) ? stored : {};
  const isSameInput = isRecord(stored) && sameJson(inputOf(stored), input);
  return { ...call, toolCallId: id, [nameField]: name, ...(!isSameInput && { arguments: input }) };
}

function resultData({ id, content, isError, stored, call }: ResultPart & PartOrigin): JsonObject {
  const data = isRecord(stored) ? stored : { success: !isError, ...inSubagent(call?.stored) };
  const text = contentText(content);
  if (isRecord(stored) && outputOf(stored) === text) return { ...stored, toolCallId: id };
  const [field, key] = data.success === false ? ["error", "message"] : ["result", "content"];
  const holder = data[field];
  return { ...data, toolCallId: id, [field]: { ...(isRecord(holder) && holder), [key]: text } };
}
