import { UNKNOWN_OUTCOME } from "../conversation/placeholder";
import type { CallPart, EntryReading, HistoryPart, Media, OtherPart, ResultPart } from "../history/entry-reading";
import { sameJson } from "../json/difference";
import { isRecord, listOf, nonEmpty, own, type JsonObject } from "../json/record";
import { mediaFrom, withMedia } from "./media";
import { itemIdOf } from "./responses-ids";
import { familyOf, HOSTED_TOOLS, type HostedTool, type ToolFamily } from "./responses-tools";
import { contentText, holdsContentElsewhere, parseArguments, textOrEmpty } from "./stored-fields";

type Role = EntryReading["role"];

const ROLES = new Map<unknown, Role>([
  ["user", "user"],
  ["assistant", "assistant"],
  ["system", "system"],
  ["developer", "system"],
]);

/** The items that are neither words nor calls, each with the side that it comes from. */
const NOTES = new Map<unknown, Role>([
  ["mcp_list_tools", "assistant"],
  ["mcp_approval_request", "assistant"],
  ["mcp_approval_response", "user"],
  ["additional_tools", "system"],
  ["configuration_update", "system"],
  ["compaction", "system"],
  ["compaction_trigger", "system"],
]);

const NOTE_LABELS = new Map<unknown, string>([
  ["mcp_list_tools", "list of a server's tools"],
  ["mcp_approval_request", "request for approval"],
  ["mcp_approval_response", "answer to a request for approval"],
  ["compaction", "encrypted summary of the compacted messages, which only its provider can read"],
]);

const TEXT_TYPES: unknown[] = ["input_text", "output_text"];
const MEDIA_TYPES: unknown[] = ["input_image", "input_file", "input_audio", "computer_screenshot"];
const FAILED: unknown[] = ["failed", "incomplete"];
const UNFINISHED: unknown[] = ["in_progress", "searching", "interpreting", "generating", "calling"];

/** The id of reasoning or of a message. A reference to any other item may stand for a call. */
const NO_CALL_ID = /^(rs|msg)_/;

const isMedia = (block: unknown) => MEDIA_TYPES.includes(own(block, "type"));

function mediaIn(block: unknown): Media | undefined {
  if (own(block, "type") !== "input_file") return mediaFrom(own(block, "image_url"));
  return mediaFrom(own(block, "file_data") ?? own(block, "file_url"), "application/pdf");
}

/** Whether an item is a message, whose `type` may be left out. */
export function isMessage({ type, role }: JsonObject): boolean {
  return (type ?? "message") === "message" && ROLES.has(role);
}

/** Whether a message has a block that only the Responses API has. */
export function hasOwnBlocks({ content }: JsonObject): boolean {
  return Array.isArray(content) && content.some((block) => TEXT_TYPES.includes(own(block, "type")) || isPicture(block));
}

const isPicture = (block: unknown) => own(block, "type") === "input_image";

/** The field that holds the id which a call and its output share. */
export function idFieldOf(item: JsonObject): string {
  return item.type === "local_shell_call_output" && !("call_id" in item) ? "id" : "call_id";
}

/** What an item of the Responses API says. Undefined if it is none. */
export function readItem(item: JsonObject): EntryReading | undefined {
  const reading = readByType(item);
  const itemId = reading && itemIdOf(item);
  if (itemId) reading.itemId = itemId;
  return reading;
}

function readByType(item: JsonObject): EntryReading | undefined {
  // The items of OpenAI's Agents SDK have the same types, and other fields.
  if ("callId" in item) return undefined;
  if (isMessage(item))
    return holdsContentElsewhere(item) ? undefined : { role: ROLES.get(item.role), parts: readContent(item.content) };
  if (item.type === "reasoning") return readReasoning(item);
  if (NOTES.has(item.type)) return note(NOTES.get(item.type), { label: NOTE_LABELS.get(item.type) });
  if (item.type === "item_reference")
    return {
      ...note("assistant", { label: "item that only the server holds" }),
      continues: !NO_CALL_ID.test(textOrEmpty(item.id)),
    };
  const family = familyOf(item);
  if (family) return item.type === family.callType ? readCall(item, family) : readOutput(item, family);
  const hosted = HOSTED_TOOLS.find(({ callType }) => callType === item.type);
  return hosted && readHosted(item, hosted);
}

function note(role: Role, { text, label }: Pick<OtherPart, "text" | "label">): EntryReading {
  return { role, parts: [{ type: "note", path: [], ...(text && { text }), ...(label && { label }) }] };
}

function readContent(content: unknown): HistoryPart[] {
  if (!Array.isArray(content) || content.length === 0)
    return [{ type: "text", path: ["content"], text: contentText(content) }];
  return content.map((block, index) => {
    const path = ["content", index];
    const text = own(block, "text");
    if (TEXT_TYPES.includes(own(block, "type")) && typeof text === "string") return { type: "text", path, text };
    return isMedia(block) ? { type: "media", path, media: mediaIn(block) } : { type: "other", path };
  });
}

function readReasoning({ id, summary, content }: JsonObject): EntryReading {
  const text = [...listOf(summary), ...listOf(content)].map((block) => own(block, "text")).filter(nonEmpty);
  // It is by the id that the API knows which item came next. Reasoning with no id may stand alone.
  const needsFollower = nonEmpty(id) !== undefined;
  return { role: "assistant", parts: [{ type: "thinking", path: [], text: text.join("\n\n"), needsFollower }] };
}

/** A call's arguments, as a part has them. Undefined if it has none. */
export function inputOf(item: JsonObject, { inputFields }: HostedTool): unknown {
  const field = inputFields.find((name) => item[name] != null);
  if (field === undefined) return undefined;
  const value = item[field];
  if (field === "arguments") return parseArguments(value);
  return isRecord(value) ? value : { [field]: value };
}

function callOf(item: JsonObject, tool: HostedTool, id: unknown): CallPart {
  const input = inputOf(item, tool);
  if (tool.tool) return { type: "call", path: [], id: textOrEmpty(id), name: tool.tool, input: input ?? {} };
  return { type: "call", path: [], id: textOrEmpty(id), name: textOrEmpty(item.name), input };
}

function isRunByProvider({ type, execution }: JsonObject): boolean {
  return type === "program" || type === "program_output" || execution === "server";
}

/** What the provider runs needs no output from the client, and may be stored with no id. */
function asServerCall(call: CallPart): CallPart {
  return { ...call, server: true, needsNoResult: true, ...(call.id === "" && { pairsByName: true }) };
}

function readCall(item: JsonObject, family: ToolFamily): EntryReading {
  const call = callOf(item, family, item.call_id);
  return { role: "assistant", parts: [isRunByProvider(item) ? asServerCall(call) : call] };
}

function readHosted(item: JsonObject, tool: HostedTool): EntryReading {
  const call = asServerCall(callOf(item, tool, item.id));
  if (UNFINISHED.includes(item.status)) return { role: "assistant", parts: [call] };
  const result: ResultPart = {
    type: "result",
    path: [],
    id: call.id,
    ...(call.pairsByName && { name: call.name }),
    content: item.error ?? item[tool.outputField] ?? "",
    isError: item.error != null || FAILED.includes(item.status),
    server: true,
  };
  // An MCP call may have no status, and then tells by its `error` alone.
  if (!result.isError && item.status !== "completed" && item.error !== null) result.outcome = "unreported";
  return { role: "assistant", parts: [call, result] };
}

function readOutput(item: JsonObject, family: ToolFamily): EntryReading {
  if (answersNoCall(item))
    return note("user", { text: `A further output of ${textOrEmpty(item.name)}:\n${contentText(item.output)}` });
  const content = isPlaceholder(item, family) ? UNKNOWN_OUTCOME : item[family.outputField];
  const blocks = listOf(content);
  const attachments = blocks.filter(isMedia);
  const result: ResultPart = {
    type: "result",
    path: [],
    id: textOrEmpty(item[idFieldOf(item)]),
    content,
    attachments,
    isError: FAILED.includes(item.status) || blocks.some(isFailedCommand),
  };
  withMedia(result, attachments, mediaIn);
  // A screenshot is the whole output, and has no words.
  if (isMedia(content)) result.text = "";
  if (!result.isError && !showsSuccess(item, family, blocks)) result.outcome = "unreported";
  if (!isRunByProvider(item)) return { role: "user", parts: [result] };
  return { role: "assistant", parts: [{ ...result, server: true, ...(result.id === "" && { name: family.tool }) }] };
}

/**
 * Two outputs speak to the model without being a call's result: one with a name in place of a `call_id`, and the
 * further output that a script sends with `notify` in code mode, which alone carries the name `exec`.
 */
function answersNoCall({ type, name, call_id }: JsonObject): boolean {
  if (type === "custom_tool_call_output") return name === "exec";
  return type === "function_call_output" && call_id == null && typeof name === "string";
}

/** A repair's stand-in for an output is marked by its words, for which some families have no place. */
function isPlaceholder(item: JsonObject, family: ToolFamily): boolean {
  if (typeof item[family.outputField] === "string") return false;
  return Object.entries(family.failure(UNKNOWN_OUTCOME)).every(([field, value]) => sameJson(item[field], value));
}

/** Whether an output that shows no failure would have shown one. That of a function has no place for it. */
function showsSuccess({ status }: JsonObject, family: ToolFamily, blocks: readonly unknown[]): boolean {
  if (family.hasCallStatus) return status === "completed";
  return blocks.length > 0 && blocks.every((block) => isRecord(own(block, "outcome")));
}

function isFailedCommand(block: unknown): boolean {
  const outcome = own(block, "outcome");
  return isRecord(outcome) && outcome.exit_code !== 0;
}
