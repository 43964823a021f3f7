import type { Entry } from "../../conversation/entry";
import { mediaFrom } from "../../formats/media";
import { roundExamples, textOrEmpty, timestampOf } from "../../formats/stored-fields";
import { leadingText, type Path } from "../../history/entry-parts";
import type { EntryReading, EntryWriting, HistoryPart, WrittenPart } from "../../history/entry-reading";
import type { HistoryFormat } from "../../history/history-format";
import { isRecord, nonEmpty, own, type JsonObject } from "../../json/record";
import { newExport } from "./new-export";
import { isSummary, partsOf, sentMessages } from "./sent-messages";
import { isToolPart, readToolPart, withCall, withOutput, withResult } from "./tool-parts";

/** These parts are OpenCode's own records, and no model sees them. */
const RECORDS: unknown[] = ["step-start", "step-finish", "snapshot", "patch", "agent", "retry"];
/** A file of these types is only named. What it holds follows it as text. */
const INLINED_TYPES: unknown[] = ["text/plain", "application/x-directory"];
const COMPACTION_REQUEST = "What did we do so far?";
const SUBTASK_REQUEST = "The following tool was executed by the user";

function isMessage({ info, parts }: JsonObject): boolean {
  const role = own(info, "role");
  return (role === "user" || role === "assistant") && Array.isArray(parts);
}

/** OpenCode marks its own words as synthetic, but also the text of an attached file, and what leads to a person's call. */
function isContext({ synthetic }: JsonObject, text: string, blocks: readonly unknown[]): boolean {
  if (!synthetic || text === SUBTASK_REQUEST) return false;
  return text.trimStart().startsWith("<system-reminder>") || !blocks.some((block) => own(block, "type") === "file");
}

function readPlainPart(block: JsonObject, path: Path, blocks: readonly unknown[]): HistoryPart {
  switch (block.type) {
    case "text": {
      if (block.ignored) return { type: "note", path };
      const text = textOrEmpty(block.text);
      return { type: "text", path, text, ...(isContext(block, text, blocks) && { withoutContext: "" }) };
    }
    case "reasoning":
      // Each provider keeps its signature in a field of its own.
      return { type: "thinking", path, text: textOrEmpty(block.text), signed: isRecord(block.metadata) };
    case "file":
      if (INLINED_TYPES.includes(block.mime)) return { type: "note", path };
      return { type: "media", path, media: mediaFrom(block.url, block.mime) };
    case "compaction":
      return { type: "text", path, text: COMPACTION_REQUEST };
    case "subtask":
      return { type: "text", path, text: SUBTASK_REQUEST };
    default:
      return { type: RECORDS.includes(block.type) ? "note" : "other", path };
  }
}

/** An answer that ended in an error is not sent, unless the person stopped it after it had said or called something. */
function isSkipped(error: unknown, blocks: readonly unknown[]): boolean {
  if (!error) return false;
  const hasBegun = blocks.some((block) => own(block, "type") !== "step-start" && own(block, "type") !== "reasoning");
  return own(error, "name") !== "MessageAbortedError" || !hasBegun;
}

function read(entry: JsonObject): EntryReading | undefined {
  if (!isMessage(entry)) return undefined;
  const info = entry.info as JsonObject;
  const role = info.role as "user" | "assistant";
  const blocks = partsOf(entry);
  const parts = blocks.flatMap((block, index): HistoryPart | HistoryPart[] => {
    const path = ["parts", index];
    if (!isRecord(block)) return { type: "other", path };
    return role === "assistant" && isToolPart(block) ? readToolPart(block, path) : readPlainPart(block, path, blocks);
  });
  const timestamp = timestampOf(own(info.time, "created"));
  return { role, parts, timestamp, cwd: nonEmpty(own(info.path, "cwd")), skipped: isSkipped(info.error, blocks) };
}

function writePart(part: WrittenPart, place: JsonObject): unknown {
  const stored = isRecord(part.stored) ? part.stored : undefined;
  if (part.type === "call") return stored && !part.changed ? stored : withCall(stored ?? place, part);
  if (part.type !== "text" || (stored && stored.type !== "text")) return part.stored;
  return { ...(stored ?? place), type: "text", text: part.text };
}

function write({ role, parts, stored, neighbour, newId }: EntryWriting): JsonObject {
  const { id: neighbourId, sessionID, time, agent, model } = neighbour.info as JsonObject;
  // OpenCode sorts messages of one time, and a message's parts, by id. So a new id extends the one before it.
  const newInfo = { id: `${textOrEmpty(neighbourId)}${newId.slice(0, 8)}`, sessionID, role, time, agent, model };
  const info = (stored?.info ?? newInfo) as JsonObject;
  const blocks: unknown[] = [];
  let lastCall = -1;
  for (const part of parts) {
    if (part.type !== "result") {
      if (part.type === "call") lastCall = blocks.length;
      const id = `${nonEmpty(own(blocks.at(-1), "id")) ?? "prt_"}0${stored ? "" : newId.slice(0, 8)}`;
      blocks.push(writePart(part, { id, sessionID, messageID: info.id }));
      continue;
    }
    const call = blocks[lastCall] as JsonObject;
    const text = leadingText(part.content);
    const created = Number(own(info.time, "created") ?? 0);
    blocks[lastCall] = part.stored ? withOutput(call, text) : withResult(call, text, part.isError === true, created);
  }
  return { ...stored, info, parts: blocks };
}

function display(entry: JsonObject): Entry | undefined {
  if (!isSummary(entry.info)) return undefined;
  const texts = partsOf(entry).filter((block) => own(block, "type") === "text");
  return { type: "system", subtype: "compaction", content: texts.map((block) => own(block, "text")).join("\n") };
}

const exampleAnswer = (state: JsonObject) => ({
  info: { id: "msg_2", role: "assistant" },
  parts: [{ id: "prt_2", type: "tool", tool: "glob", callID: "call_1", state: { ...state, input: { pattern: "*" } } }],
});

/** What `opencode export` prints, or the list of messages in it. */
export const opencode: HistoryFormat = {
  name: "opencode",
  host: "opencode",
  bodyField: "messages",
  traits: {
    results: "inline",
    isTranscript: true,
    cleansText: true,
    writesInBatches: true,
    // OpenCode makes up a result for an open call, drops what is empty, and skips an answer together with its results.
    levels: { "unanswered-call": "warning", "empty-content": "off", "aborted-turn-result": "off" },
  },
  examples: roundExamples(
    { info: { id: "msg_1", role: "user" }, parts: [{ id: "prt_1", type: "text", text: "List the files." }] },
    exampleAnswer({ status: "running" }),
    exampleAnswer({ status: "completed", output: "a.txt" }),
  ),
  readBody: (body) => ({ sent: sentMessages(body) }),
  recognises: isMessage,
  read,
  sessionOf: ({ info }) => nonEmpty(own(info, "sessionID")),
  write,
  create: newExport,
  capacity: { mediaTypes: ["image/*", "application/pdf"], mediaInResults: true },
  display,
};
