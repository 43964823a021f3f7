import { wasInterrupted } from "../../conversation/entry";
import type { EntryLink, EntryReading, ResultPart } from "../../history/entry-reading";
import type { HistoryFormat } from "../../history/history-format";
import { isRecord, nonEmpty, own, type JsonObject } from "../../json/record";
import { API_CAPACITY, API_TRAITS, readContent, writeMessage } from "../../formats/anthropic";
import { roundExamples, textOrEmpty, timestampOf } from "../../formats/stored-fields";
import { markContext, readAttachment, restartOf } from "./context";
import { newTranscript } from "./new-transcript";
import { subagents } from "./subagents";

const SESSION_FIELDS = ["isSidechain", "agentId", "timestamp", "userType", "cwd", "sessionId", "version", "gitBranch"];
const DENIALS: unknown[] = ["reject", "permission-rule", "user-rejected"];
const CONTENT_PATH = ["message", "content"];

function isMessage({ type, message }: JsonObject): boolean {
  return (type === "user" || type === "assistant") && isRecord(message);
}

function linkOf({ type, uuid, parentUuid, attachment }: JsonObject): EntryLink | undefined {
  if (typeof uuid !== "string") return undefined;
  return {
    id: uuid,
    parent: typeof parentUuid === "string" ? parentUuid : null,
    // After a rewind to the very start, the CLI describes its environment again before the first answer.
    opens: own(attachment, "type") === "environment",
    isProgress: type === "progress",
  };
}

/**
 * "Clear context" starts again in the same file, at the hook that it fires or else at the plan that it carries over. In
 * the files of older versions, so does a compaction's summary.
 */
function isMeantAsRoot({ data, attachment, planContent, isCompactSummary }: JsonObject): boolean {
  const hookName = own(data, "hookName") ?? own(attachment, "hookName");
  return hookName === "SessionStart:clear" || planContent !== undefined || Boolean(isCompactSummary);
}

/** What the line records overrules the result's words: an interrupted call may have those of a denial. */
function readDenial(entry: JsonObject, result: ResultPart): void {
  const decision = own(entry.permissionDecision, "decision") ?? entry.toolDenialKind;
  if (DENIALS.includes(decision) && !wasInterrupted(entry)) result.outcome = "denied";
  else if (decision !== undefined || wasInterrupted(entry)) delete result.outcome;
}

function read(entry: JsonObject): EntryReading | undefined {
  const { type, message } = entry;
  // Each version adds kinds of bookkeeping, but none of those is a bare message or a bare call.
  if (typeof type !== "string" || "role" in entry || "call_id" in entry) return undefined;
  const link = linkOf(entry);
  const reading: EntryReading = {
    parts: [],
    link,
    timestamp: timestampOf(entry.timestamp),
    agent: entry.isSidechain === true ? (nonEmpty(entry.agentId) ?? "sidechain") : undefined,
  };
  if (typeof entry.cwd === "string") reading.cwd = entry.cwd;
  if (entry.subtype === "compact_boundary" || (link?.parent === null && isMeantAsRoot(entry)))
    reading.restarts = restartOf(entry);
  if (type === "attachment") readAttachment(entry, reading);
  if (type === "last-prompt") reading.resumesAt = nonEmpty(entry.leafUuid);
  if (type === "call-started") {
    const { toolUseId, name, input } = entry;
    reading.parts = [{ type: "call", path: [], id: textOrEmpty(toolUseId), name: textOrEmpty(name), input }];
  }
  // The CLI's own note of an API error is never sent.
  if (!isMessage(entry) || entry.isApiErrorMessage) return reading;
  reading.role = type as "user" | "assistant";
  reading.parts = readContent(own(message, "content"), type, CONTENT_PATH);
  for (const part of reading.parts) if (part.type === "result" && part.isError) readDenial(entry, part);
  if (type === "assistant") reading.group = nonEmpty(own(message, "id"));
  else markContext(entry, reading);
  return reading;
}

function line(uuid: string, parentUuid: string | null, role: string, content: unknown): JsonObject {
  return { parentUuid, type: role, message: { role, content }, uuid, sessionId: "s" };
}

/** A Claude Code transcript. */
export const claudeCode: HistoryFormat = {
  name: "claude-code",
  traits: { ...API_TRAITS, results: "separate", isTranscript: true, healsNearbyResults: true, gathersForks: true },
  examples: roundExamples(
    line("u1", null, "user", "List the files."),
    line("a1", "u1", "assistant", [{ type: "tool_use", id: "call_1", name: "Bash", input: { command: "ls" } }]),
    line("u2", "a1", "user", [{ type: "tool_result", tool_use_id: "call_1", content: "a.txt" }]),
  ),
  // A session that was killed at once has only bookkeeping, whose lines are flat.
  recognises: (entry) =>
    typeof entry.type === "string" &&
    (isMessage(entry) ||
      "parentUuid" in entry ||
      "leafUuid" in entry ||
      ("sessionId" in entry && Object.values(entry).every((field) => typeof field !== "object")) ||
      entry.type === "call-started" ||
      entry.type === "file-history-snapshot"),
  read,
  write(entry) {
    const { stored, neighbour, role, newId } = entry;
    const message = writeMessage(stored?.message as JsonObject | undefined, entry);
    if (stored) return { ...stored, message };
    const session = SESSION_FIELDS.filter((field) => field in neighbour).map((field) => [field, neighbour[field]]);
    if (!linkOf(neighbour)) return { type: role, message, ...Object.fromEntries(session) };
    return { parentUuid: null, type: role, message, uuid: newId, ...Object.fromEntries(session) };
  },
  create: (conversation) => ({ lines: newTranscript(conversation) }),
  capacity: API_CAPACITY,
  relink: (entry, target) => ({ ...entry, [entry.type === "last-prompt" ? "leafUuid" : "parentUuid"]: target }),
  withId: (entry, uuid) => ({ ...entry, uuid }),
  // A Reorderer's entries are these very lines.
  display: (entry) => entry,
  sessionOf: (entry) => nonEmpty(entry.sessionId),
  subagents,
};
