import { contentText, parseArguments, storedItems, textOrEmpty, timestampOf } from "../../formats/stored-fields";
import type { Path } from "../../history/entry-parts";
import type { CallPart, EntryReading, HistoryPart, Media, ResultPart } from "../../history/entry-reading";
import { isRecord, nonEmpty, own, type JsonObject } from "../../json/record";
import { endingOf } from "./outcomes";

/** What earlier events have told of the session. One event can be read without it, but says less. */
export interface Known {
  /** The tool of each call, by the call's id. */
  tools: ReadonlyMap<unknown, string>;
  /** The base64 of each image or document, by its `assetId`. */
  assets: ReadonlyMap<unknown, string>;
}

const NOTHING_KNOWN: Known = { tools: new Map(), assets: new Map() };
/** The provider's own copies of an answer, which may repeat its calls. */
const PROVIDER_FIELDS = ["serverTools", "reasoningBlocks"];
/** A prompt from one of these was written by the program, and not by the user. */
const PROGRAM_SOURCE = /^(skill|system|instruction|hook|autopilot)/;

/** What one line of `events.jsonl` says. */
export function readEvent(line: JsonObject, known = NOTHING_KNOWN): EntryReading | undefined {
  const { type, data } = line;
  if (typeof type !== "string" || !isRecord(data) || "role" in line) return undefined;
  const reading = readData(type, data, known);
  reading.timestamp = timestampOf(line.timestamp);
  // Before events had an `agentId`, a subagent was known only by the call that started it.
  const agent = nonEmpty(line.agentId) ?? nonEmpty(data.parentToolCallId);
  if (agent !== undefined) {
    reading.agent = agent;
    reading.startedBy = nonEmpty(type === "subagent.started" ? data.toolCallId : data.parentToolCallId);
  }
  return reading;
}

function readData(type: string, data: JsonObject, known: Known): EntryReading {
  switch (type) {
    case "user.message":
      return readPrompt(data, known);
    case "assistant.message":
      return { role: "assistant", parts: answerParts(data) };
    case "tool.execution_start":
      return { role: "assistant", parts: [readCall(data, data.toolName, ["data"])] };
    case "tool.execution_complete":
      return data.isUserRequested === true ? { parts: [] } : { role: "user", parts: [readResult(data, known)] };
    case "system.message":
    case "system.notification":
      return {
        role: "system",
        parts: [...textIn(data, "content"), ...notesIn(data, ["metadata", "kind"])],
        injected: true,
      };
    case "permission.completed":
      return { parts: denialIn(data) };
    case "session.start":
    case "session.resume":
      return { parts: [], cwd: nonEmpty(own(data.context, "cwd")) };
    case "session.context_changed":
      return { parts: [], cwd: nonEmpty(data.cwd) };
    case "session.context_cleared":
      return { parts: [], restarts: {}, summary: nonEmpty(data.initialMessage) };
    case "session.compaction_complete": {
      const summary = data.success === true ? nonEmpty(data.summaryContent) : undefined;
      return summary === undefined ? { parts: [] } : { parts: [], restarts: {}, summary };
    }
    default:
      // That includes `session.truncation`: version 1.0.102 sends all the messages again when it resumes.
      return { parts: [] };
  }
}

function textIn(data: JsonObject, field: string): HistoryPart[] {
  const text = data[field];
  return typeof text === "string" ? [{ type: "text", path: ["data", field], text }] : [];
}

/** `content` is what the user typed. The model gets `transformedContent`, which adds the date and reminders. */
function readPrompt(data: JsonObject, known: Known): EntryReading {
  const attachments = storedItems(data.attachments).map((attachment, index): HistoryPart => {
    const path = ["data", "attachments", index];
    const media = mediaOf(attachment, known);
    return own(attachment, "mimeType") ? { type: "media", path, media } : { type: "other", path };
  });
  const injected = data.isAutopilotContinuation === true || PROGRAM_SOURCE.test(textOrEmpty(data.source));
  return { role: "user", parts: [...textIn(data, "content"), ...attachments], injected };
}

function mediaOf(holder: unknown, { assets }: Known): Media | undefined {
  const mediaType = nonEmpty(own(holder, "mimeType"));
  const data = nonEmpty(own(holder, "data")) ?? assets.get(own(holder, "assetId"));
  return mediaType && data ? { mediaType, data } : undefined;
}

function answerParts(data: JsonObject): HistoryPart[] {
  const parts: HistoryPart[] = [];
  if (data.reasoningText || data.reasoningOpaque) {
    const path = ["data", data.reasoningText ? "reasoningText" : "reasoningOpaque"];
    parts.push({
      type: "thinking",
      path,
      text: textOrEmpty(data.reasoningText),
      signed: Boolean(data.reasoningOpaque),
    });
  }
  parts.push(...textIn(data, "content"));
  storedItems(data.toolRequests).forEach((request, index) => {
    const path = ["data", "toolRequests", index];
    parts.push(isRecord(request) ? readCall(request, request.name, path) : { type: "other", path });
  });
  return parts.concat(notesIn(data, PROVIDER_FIELDS));
}

/** Fields that may speak of calls in any way, without being one. */
function notesIn(data: JsonObject, fields: readonly string[]): HistoryPart[] {
  return fields.filter((field) => isRecord(data[field])).map((field) => ({ type: "note", path: ["data", field] }));
}

/** The arguments of a request or of a start. Those of a custom tool are bare text. */
export function inputOf({ type, name, toolName, arguments: given }: JsonObject): unknown {
  const input = parseArguments(given);
  const isCustom = type === "custom" || (name ?? toolName) === "apply_patch";
  return isCustom && typeof given === "string" && !isRecord(input) ? { input: given } : input;
}

function readCall(call: JsonObject, name: unknown, path: Path): CallPart {
  return { type: "call", path, id: textOrEmpty(call.toolCallId), name: textOrEmpty(name), input: inputOf(call) };
}

/** The words that the model gets for a `tool.execution_complete`. */
export function outputOf({ success, result, error }: JsonObject): string {
  const content = isRecord(result) ? result.content : result;
  const message = isRecord(error) ? error.message : error;
  return contentText(success === false ? (message ?? content) : content);
}

function readResult(data: JsonObject, known: Known): ResultPart {
  const id = textOrEmpty(data.toolCallId);
  const ending = endingOf(data, known.tools.get(id));
  const result: ResultPart = { type: "result", path: ["data"], id, content: outputOf(data), ...ending };
  const binaries = storedItems(own(data.result, "binaryResultsForLlm"));
  if (binaries.length === 0) return result;
  return { ...result, attachments: binaries, media: binaries.flatMap((binary) => mediaOf(binary, known) ?? []) };
}

function denialIn({ toolCallId: id, result }: JsonObject): ResultPart[] {
  if (typeof id !== "string" || !textOrEmpty(own(result, "kind")).startsWith("denied")) return [];
  return [{ type: "result", path: ["data"], id, content: "", isError: true, outcome: "denied" }];
}
