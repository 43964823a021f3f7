import { roundExamples, textOrEmpty } from "../../formats/stored-fields";
import type { HistoryFormat } from "../../history/history-format";
import { isRecord, nonEmpty, own, type JsonObject } from "../../json/record";
import { readEvent } from "./read-event";
import { SessionReader } from "./session-reader";
import { writeEvent } from "./write-event";

const TELLING_TYPE = /^(session\.(start|resume)|(user|assistant|system)\.message|tool\.execution_(start|complete))$/;

/** The events that the timeline shows as notes, each with its label and the field that has its words. */
const NOTES = new Map<unknown, [label: string, field: string]>([
  ["abort", ["aborted", "reason"]],
  ["session.compaction_complete", ["compaction", "summaryContent"]],
  ["session.context_cleared", ["context cleared", "initialMessage"]],
  ["session.error", ["error", "message"]],
  ["subagent.failed", ["subagent failed", "error"]],
  ["system.notification", ["notification", "content"]],
]);

function event(type: string, data: JsonObject): JsonObject {
  return { type, data, id: type, timestamp: "2026-01-01T00:00:00.000Z", parentId: null };
}

/** A session of GitHub Copilot CLI: its `events.jsonl`. */
export const copilotCli: HistoryFormat = {
  name: "copilot-cli",
  host: "copilot-cli",
  traits: {
    isTranscript: true,
    mergesAnswers: true,
    // As it resumes, version 1.0.102 makes up a missing result, moves a late one to its call, and sends one of two.
    levels: { "unanswered-call": "warning", "displaced-result": "warning", "duplicate-result": "warning" },
  },
  examples: roundExamples(
    event("user.message", { content: "List the files." }),
    event("assistant.message", {
      messageId: "m1",
      content: "",
      toolRequests: [{ toolCallId: "call_1", name: "bash", arguments: { command: "ls" } }],
    }),
    event("tool.execution_complete", { toolCallId: "call_1", success: true, result: { content: "a.txt" } }),
  ),
  recognises: ({ type, data }) => TELLING_TYPE.test(textOrEmpty(type)) && isRecord(data),
  read: (line) => readEvent(line),
  reader: () => new SessionReader(),
  sessionOf: ({ data }) => nonEmpty(own(data, "sessionId")),
  write: writeEvent,
  display({ type, data }) {
    const note = NOTES.get(type);
    if (!note || own(data, "success") === false) return undefined;
    return { type: "system", subtype: note[0], content: textOrEmpty(own(data, note[1])) };
  },
};
