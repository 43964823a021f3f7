import { readPart } from "../../formats/gemini/read-part";
import { writePart } from "../../formats/gemini/write-part";
import { roundExamples, textOrEmpty, timestampOf } from "../../formats/stored-fields";
import type { EntryReading, EntryWriting, HistoryPart, WrittenPart } from "../../history/entry-reading";
import type { HistoryFormat } from "../../history/history-format";
import { isRecord, nonEmpty, own, type JsonObject } from "../../json/record";
import { createSession } from "./history";
import { contentCalls, isHeader, partsIn } from "./messages";
import { outcomeOf } from "./outcomes";
import { sessionLog } from "./session-log";

/** Messages that only the user sees. */
const NOTICES: unknown[] = ["info", "warning", "error"];
/** What Gemini CLI and its hooks add to the user's words. */
const CONTEXT = /^<(session|hook)_context>([^]*?<\/\1_context>\s*|$)/;
/** Its first message lists the workspace, which starts with the folder that it was started in. */
const FIRST_FOLDER = /^<session_context>[^]*?\*\*Workspace Directories:\*\*\r?\n +- ([^\r\n]+)/;

function isMessage(entry: JsonObject): boolean {
  const { id, type } = entry;
  const hasOwnType = type === "user" || type === "gemini" || NOTICES.includes(type);
  return typeof id === "string" && hasOwnType && !("message" in entry) && !("role" in entry);
}

function recognises(record: JsonObject): boolean {
  // The older form is a header that holds the list, and is opened as a request's body is.
  if (isHeader(record)) return !("messages" in record);
  if (isRecord(record.$set) || isRecord(record.$patch) || typeof record.$rewindTo === "string") return true;
  return isMessage(record) && (record.type === "gemini" || ("timestamp" in record && "content" in record));
}

function readContent({ content }: JsonObject, role: "user" | "assistant"): HistoryPart[] {
  return partsIn(content).map((stored, index) => {
    const part = readPart(stored, role, Array.isArray(content) ? ["content", index] : ["content"]);
    if (part.type === "text" && role === "user" && CONTEXT.test(part.text))
      return { ...part, withoutContext: part.text.replace(CONTEXT, "") };
    const outcome = part.type === "result" && outcomeOf(part);
    return outcome ? { ...part, outcome, isError: outcome === "failure" || outcome === "denied" } : part;
  });
}

function readThought(thought: unknown, index: number): HistoryPart {
  const words = [own(thought, "subject"), own(thought, "description")].map(textOrEmpty);
  return { type: "thinking", path: ["thoughts", index], text: words.filter(Boolean).join("\n") };
}

function readAnswer(message: JsonObject): HistoryPart[] {
  const content = readContent(message, "assistant");
  const hasCalls = contentCalls(message).length > 0;
  const hasThoughts = content.some(({ type }) => type === "thinking");
  const thoughts = Array.isArray(message.thoughts) && !hasThoughts ? message.thoughts.map(readThought) : [];
  const calls = (Array.isArray(message.toolCalls) ? message.toolCalls : []).map((call, index): HistoryPart => {
    const path = ["toolCalls", index];
    if (!isRecord(call)) return { type: "other", path };
    if (hasCalls) return { type: "note", path };
    const { id, name, args } = call;
    return { type: "call", path, id: textOrEmpty(id), name: textOrEmpty(name), input: args ?? {}, pairsByName: true };
  });
  return [...thoughts, ...content, ...calls];
}

function read(entry: JsonObject): EntryReading | undefined {
  if (!isMessage(entry)) return isHeader(entry) || recognises(entry) ? { parts: [] } : undefined;
  const timestamp = timestampOf(entry.timestamp);
  if (NOTICES.includes(entry.type)) return { parts: [], timestamp };
  const role = entry.type === "gemini" ? "assistant" : "user";
  const parts = role === "assistant" ? readAnswer(entry) : readContent(entry, role);
  // Gemini CLI sends no message that is empty.
  if (parts.length === 0) return { parts, timestamp };
  const injected = parts.every((part) => part.type === "text" && part.withoutContext === "");
  const cwd = role === "user" && parts[0]!.type === "text" ? FIRST_FOLDER.exec(parts[0]!.text)?.[1] : undefined;
  return { role, parts, timestamp, ...(injected && { injected }), ...(cwd && { cwd }) };
}

function writeListedCall(part: WrittenPart): unknown {
  if (part.type !== "call" || !part.changed) return part.stored;
  return { ...(part.stored as JsonObject), id: part.id, name: part.name, args: part.input };
}

function writeThought(part: WrittenPart): unknown {
  if (part.type !== "thinking" || !part.changed) return part.stored;
  return { ...(part.stored as JsonObject), subject: "", description: part.text };
}

function write({ role, parts, stored, neighbour, newId }: EntryWriting): JsonObject {
  const from = (field: string) => parts.filter(({ path }) => path[0] === field);
  const content = parts.filter(({ path }) => path[0] !== "thoughts" && path[0] !== "toolCalls").map(writePart);
  const type = role === "assistant" ? "gemini" : "user";
  const message: JsonObject = { ...(stored ?? { id: newId, timestamp: neighbour.timestamp, type }), content };
  if (typeof stored?.content === "string" && content.length <= 1 && !isRecord(content[0]))
    message.content = content[0] ?? "";
  if (from("thoughts").length > 0) message.thoughts = from("thoughts").map(writeThought);
  if (!stored?.toolCalls) return message;
  // Gemini CLI answers each call of the list, so a copy that no longer matches a call in the content must go.
  const ids = new Set(contentCalls(message).map(({ id }) => id));
  const listed = from("toolCalls").filter((part) => part.type !== "note" || ids.has(own(part.stored, "id")));
  return { ...message, toolCalls: listed.map(writeListedCall) };
}

const EXAMPLE_TIME = "2026-01-01T00:00:00.000Z";
const example = (id: string, type: string, fields: JsonObject) => ({ id, timestamp: EXAMPLE_TIME, type, ...fields });

/** Gemini CLI's sessions: a log of edits in JSON lines or, in older versions, one document. */
export const geminiCliFormat: HistoryFormat = {
  name: "gemini-cli",
  host: "gemini-cli",
  bodyField: "messages",
  traits: {
    results: "grouped",
    isTranscript: true,
    writesInBatches: true,
    levels: {
      "split-results": "warning",
      "text-before-result": "off",
      "lone-surrogate": "warning",
      "invalid-id": "doubt",
      "empty-content": "off",
      "ends-in-thinking": "off",
      "split-server-tool": "off",
      "text-closes-server-tool": "off",
    },
  },
  log: sessionLog,
  requests: { format: "gemini", outcomeOf },
  examples: roundExamples(
    example("m1", "user", { content: [{ text: "List the files." }] }),
    example("m2", "gemini", { content: "", toolCalls: [{ id: "call_1", name: "glob", args: { pattern: "*" } }] }),
    example("m3", "user", {
      content: [{ functionResponse: { id: "call_1", name: "glob", response: { output: "a" } } }],
    }),
  ),
  recognises,
  read,
  sessionOf: ({ sessionId }) => nonEmpty(sessionId),
  write,
  create: createSession,
  // Only some models take media inside a response.
  capacity: { mediaTypes: ["image/*", "application/pdf", "audio/*", "video/*"] },
};
