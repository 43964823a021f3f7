import { deriveUuid } from "../../conversation/derive-uuid";
import { isRecord, type JsonObject } from "../../json/record";
import { anthropicDialect } from "../anthropic";
import type { Format } from "../history/format";
import { transcriptCalls } from "./calls";
import { follower } from "./conversation";

const SESSION_FIELDS = ["isSidechain", "agentId", "timestamp", "userType", "cwd", "sessionId", "version", "gitBranch"];

/** An `api-request-blob` holds a copy of a message, and the CLI's own note of an API error is never sent. */
function messageOf({ type, message, isApiErrorMessage }: JsonObject): JsonObject | undefined {
  if ((type !== "user" && type !== "assistant") || !isRecord(message) || isApiErrorMessage) return undefined;
  return message.role === type ? message : { ...message, role: type };
}

/** A Claude Code transcript. */
export const claudeCodeTranscript: Format = {
  name: "claude-code",
  dialect: anthropicDialect,
  traits: { isTranscript: true, mergesAnswers: true, healsNearbyResults: true, strictIds: true },
  recognises: (entry) =>
    typeof entry.type === "string" &&
    (messageOf(entry) !== undefined ||
      "parentUuid" in entry ||
      "sessionId" in entry ||
      "leafUuid" in entry ||
      entry.type === "file-history-snapshot"),
  messageOf,
  entryWith(message, like, uuid) {
    if (uuid === undefined) return { ...like, message };
    const session = Object.fromEntries(
      SESSION_FIELDS.filter((field) => field in like).map((field) => [field, like[field]]),
    );
    return { parentUuid: null, type: message.role, message, uuid, ...session };
  },
  follower,
  tree: { parentField: "parentUuid", newId: deriveUuid },
  calls: (feed) => transcriptCalls(feed, messageOf),
};
