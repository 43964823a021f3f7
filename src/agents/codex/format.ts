import type { EntryReading, EntryWriting, Recipient } from "../../history/entry-reading";
import type { HistoryFormat } from "../../history/history-format";
import { findUnreadCall } from "../../history/unread-calls";
import { isRecord, nonEmpty, own, type JsonObject } from "../../json/record";
import { markContext, readCompaction, startsTurn, withReplacement } from "./history";
import { innerCallReader, mcpNameOf } from "./inner-calls";
import { createRollout } from "./new-rollout";
import { endingInOutput, resultInEvent } from "./outcomes";
import { RESPONSES_TRAITS } from "../../formats/openai-responses";
import { displayItem } from "../../formats/responses-display";
import { readItem } from "../../formats/responses-reading";
import { writeItem } from "../../formats/responses-writing";
import { roundExamples, timestampOf } from "../../formats/stored-fields";

const LINE_TYPES: unknown[] = ["session_meta", "response_item", "event_msg", "turn_context", "compacted"];

/** Until September 2025, a rollout held bare items, after a header and between lines of state. */
function isOldBookkeeping(line: JsonObject): boolean {
  const isHeader =
    !("type" in line || "role" in line) && ["id", "timestamp", "instructions"].every((key) => key in line);
  return isHeader || line.record_type === "state";
}

function read(line: JsonObject): EntryReading | undefined {
  const { type, payload } = line;
  if (!isRecord(payload)) return isOldBookkeeping(line) ? { parts: [] } : readSent(line);
  const timestamp = timestampOf(line.timestamp);
  if (type === "response_item") {
    const reading = readSent(payload) ?? readUnknown(payload);
    // The reading is new, so it is changed where it is. A copy would cost more than to read the item did.
    for (const part of reading.parts) part.path = ["payload", ...part.path];
    reading.timestamp = timestamp;
    return reading;
  }
  if (type === "compacted") return { ...readCompaction(line), timestamp };
  if (type === "session_meta")
    return { parts: [], timestamp, cwd: nonEmpty(payload.cwd), recipient: recipientOf(payload) };
  if (type === "turn_context") return { parts: [], timestamp, cwd: nonEmpty(payload.cwd) };
  if (payload.type === "thread_rolled_back")
    return { parts: [], timestamp, undoesTurns: Math.max(0, Number(payload.num_turns)) };
  const result = type === "event_msg" ? resultInEvent(payload) : undefined;
  return { parts: result ? [result] : [], timestamp };
}

function recipientOf({ model_provider }: JsonObject): Recipient {
  return { target: /^(openai|azure)/i.test(nonEmpty(model_provider) ?? "openai") ? "openai" : "compatible" };
}

function readSent(item: JsonObject): EntryReading | undefined {
  const reading = readItem(item);
  // Codex takes off an id that has no prefix at all before it sends the item.
  if (reading?.itemId && !/^[^_]+_./.test(reading.itemId.id)) reading.itemId = undefined;
  if (reading && startsTurn(item)) reading.startsTurn = true;
  if (reading) markContext(reading, item);
  const part = reading?.parts[0];
  if (part?.type === "call" && item.namespace) part.fullName = mcpNameOf(item);
  if (part?.type !== "result") return reading;
  const { outcome, durationMs } = endingInOutput(item.output);
  if (outcome) part.outcome = outcome;
  if (outcome === "failure" || outcome === "denied") part.isError = true;
  if (durationMs !== undefined) part.durationMs = durationMs;
  return reading;
}

/** Codex stores items of its own, such as snapshots, that it never sends. One that looks like a call must be refused. */
function readUnknown(item: JsonObject): EntryReading {
  if (findUnreadCall(item, undefined)) return { role: "assistant", parts: [{ type: "other", path: [] }] };
  return { parts: [], startsTurn: startsTurn(item) };
}

function write({ role, parts, stored, neighbour }: EntryWriting): JsonObject {
  const isBare = !isRecord(neighbour.payload);
  const item = asCodexStores(writeItem({ role, parts, stored: isBare ? stored : (stored?.payload as JsonObject) }));
  if (isBare) return item;
  if (stored) return { ...stored, payload: item };
  // No ordinal is free between two lines. Codex 0.177 sends a line that has none, and numbers on from the last line.
  return { timestamp: neighbour.timestamp, type: "response_item", payload: item };
}

/** Codex answers a local shell call as it does a function, and can't read the API's own item for that. */
function asCodexStores(item: JsonObject): JsonObject {
  if (item.type !== "local_shell_call_output") return item;
  return { type: "function_call_output", call_id: item.call_id ?? item.id, output: item.output };
}

function itemLine(payload: JsonObject): JsonObject {
  return { timestamp: "2026-01-01T00:00:00.000Z", type: "response_item", payload };
}

/** A Codex rollout. */
export const codex: HistoryFormat = {
  name: "codex",
  host: "codex",
  traits: {
    ...RESPONSES_TRAITS,
    isTranscript: true,
    // Codex 0.40 did so.
    writesInBatches: true,
    levels: {
      ...RESPONSES_TRAITS.levels,
      // Codex sends the output "aborted" in its place.
      "unanswered-call": "warning",
      // An interrupt leaves such reasoning, and sessions go on after it.
      "lone-reasoning": "off",
    },
  },
  targets: {
    openai: { traits: {} },
    // Another server takes back the ids that it made. A rollout doesn't show that the user has since turned to OpenAI.
    compatible: { traits: { levels: { "invalid-item-id": "doubt" } } },
  },
  examples: roundExamples(
    itemLine({ type: "message", role: "user", content: [{ type: "input_text", text: "List the files." }] }),
    itemLine({ type: "function_call", call_id: "call_1", name: "exec_command", arguments: '{"cmd":"ls"}' }),
    itemLine({ type: "function_call_output", call_id: "call_1", output: "a.txt" }),
  ),
  recognises: (line) => (LINE_TYPES.includes(line.type) && isRecord(line.payload)) || isOldBookkeeping(line),
  read,
  sessionOf: (line) =>
    nonEmpty(line.type === "session_meta" ? own(line.payload, "id") : isOldBookkeeping(line) && line.id),
  write,
  create: createRollout,
  capacity: { mediaTypes: ["image/*"], mediaInResults: true },
  withHeld: withReplacement,
  innerCalls: innerCallReader,
  display(line) {
    const { type, payload } = line;
    if (!isRecord(payload)) return displayItem(line);
    if (type === "response_item") return displayItem(payload);
    if (type !== "compacted") return undefined;
    return { type: "system", subtype: "compaction", content: nonEmpty(own(payload, "message")) ?? "" };
  },
};
