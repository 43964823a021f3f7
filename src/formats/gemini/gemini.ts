import type { Conversation, NewHistory } from "../../history/conversation";
import type { EntryReading } from "../../history/entry-reading";
import type { HistoryFormat } from "../../history/history-format";
import { isRecord, listOf, type JsonObject } from "../../json/record";
import { newEntries, type NewEntry, type NewSpelling } from "../new-entries";
import { roundExamples, textOrEmpty } from "../stored-fields";
import { valueOf } from "./part-fields";
import { readPart } from "./read-part";
import { writePart } from "./write-part";

/** A content with no role is the user's. Older SDKs give responses the role `function` or `tool`. */
const ROLES = new Map<string, "user" | "assistant">([
  ["", "user"],
  ["user", "user"],
  ["function", "user"],
  ["tool", "user"],
  ["model", "assistant"],
]);

const storedRole = (content: JsonObject) => textOrEmpty(content.role).toLowerCase();

function read(content: JsonObject): EntryReading | undefined {
  const { parts } = content;
  const role = ROLES.get(storedRole(content));
  if (!role || content.content != null) return undefined;
  if (role === "user" && holdsNoPart(content)) return { role, parts: [{ type: "emptyCalls", path: [] }] };
  // An answer that ran out of tokens while it was thinking has a role and nothing else.
  if (parts == null) return role === "assistant" && holdsOnlyRole(content) ? { role, parts: [] } : undefined;
  // Gemini's parts have no `type`. Those of the AI SDK's UIMessage do.
  if (listOf(parts).some((part) => isRecord(part) && part.type !== undefined)) return undefined;
  if (!Array.isArray(parts)) return { role, parts: [readPart(parts, role, ["parts"])] };
  return { role, parts: parts.map((part, index) => readPart(part, role, ["parts", index])) };
}

function holdsNoPart(content: JsonObject): boolean {
  const { parts, role } = content;
  const isEmpty = parts == null || (Array.isArray(parts) && parts.length === 0);
  return isEmpty && role != null && holdsOnlyRole({ ...content, parts: null });
}

function holdsOnlyRole(content: JsonObject): boolean {
  return Object.entries(content).every(([key, value]) => key === "role" || value === null);
}

function recognises(content: JsonObject): boolean {
  const reading = read(content);
  if (!reading) return false;
  // Many files that are no history have a list of words under `parts`.
  if (content.role == null && [content.parts].flat().some((part) => typeof part !== "object")) return false;
  return reading.role === "assistant" || reading.parts.some(({ type }) => type !== "other" && type !== "emptyCalls");
}

function write({ role, parts, stored }: NewEntry): JsonObject {
  const written = parts.map(writePart);
  if (!stored) return { role: role === "assistant" ? "model" : "user", parts: written };
  const hasResponseRole = ["function", "tool"].includes(storedRole(stored));
  const becomesPrompt = hasResponseRole && parts.some(({ type }) => type !== "result");
  return { ...stored, ...(becomesPrompt && { role: "user" }), parts: written };
}

const SPELLING: NewSpelling = {
  results: "grouped",
  media: ({ mediaType, data }) => ({ inlineData: { mimeType: mediaType, data } }),
};

function create({ messages }: Conversation): NewHistory {
  const entries = messages.flatMap((message) => newEntries(message, SPELLING));
  for (const { parts } of entries) {
    // Gemini 3 wants a signature on the first call of each step, for which `writePart` has a stand-in.
    const first = parts.find((part) => part.type === "call");
    if (first) first.signed = true;
  }
  return { document: entries.map(write) };
}

/** The `contents` of a request to Gemini's `generateContent`. */
export const gemini: HistoryFormat = {
  name: "gemini",
  bodyField: "contents",
  traits: {
    results: "grouped",
    // The SDKs store each chunk of a streamed answer as a content of its own.
    mergesAnswers: true,
    levels: {
      // The API counts the responses in the one content that follows the calls.
      "split-results": "error",
      // No report shows that Gemini rejects any of the rest.
      "text-before-result": "warning",
      "lone-surrogate": "warning",
      "invalid-id": "doubt",
      "split-server-tool": "off",
      "text-closes-server-tool": "off",
    },
  },
  targets: {
    "gemini-3.6": {
      models: "gemini-(3\\.5-flash-lite|3\\.([6-9]|\\d\\d)|[4-9])",
      traits: { levels: { "missing-signature": "error", "ends-in-answer": "error" } },
    },
    "gemini-3": { models: "gemini-3", traits: { levels: { "missing-signature": "error" } } },
  },
  examples: roundExamples(
    { role: "user", parts: [{ text: "List the files." }] },
    { role: "model", parts: [{ functionCall: { id: "call_1", name: "bash", args: { command: "ls" } } }] },
    { role: "user", parts: [{ functionResponse: { id: "call_1", name: "bash", response: { output: "a.txt" } } }] },
  ),
  readBody: (body) => ({
    ...(typeof body.model === "string" && { model: body.model }),
    // The model is often only in the URL, or is an alias. The older ones go on from their own last turn.
    ...(!/gemini-\d/i.test(textOrEmpty(body.model)) && { levels: { "ends-in-answer": "doubt" } }),
    // Cached content is the start of the history, and may end in a call.
    continues: Boolean(valueOf(body, "cachedContent")),
  }),
  recognises,
  read,
  write,
  create,
  // Only Gemini 3 takes media inside a response.
  capacity: { mediaTypes: ["image/png", "image/jpeg", "image/webp", "audio/*", "video/*", "application/pdf"] },
};
