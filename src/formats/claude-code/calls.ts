import { contentOf } from "../../conversation/entry";
import { isRecord, nonEmpty, own, type JsonObject } from "../../json/record";
import { feedBlock } from "../anthropic/calls";
import type { CallFeed, CallReader } from "../call-feed";

/** Whether a line is one that only a Claude Code transcript has. */
export function isTranscriptLine(line: JsonObject): boolean {
  const { type } = line;
  if (typeof type !== "string") return false;
  const isMessage = (type === "user" || type === "assistant") && isRecord(line.message);
  return (
    isMessage || "parentUuid" in line || "sessionId" in line || "leafUuid" in line || type === "file-history-snapshot"
  );
}

/** Feeds a transcript's calls and results, line by line. */
export function transcriptCalls(feed: CallFeed): CallReader {
  const seen = new Set<unknown>();
  const messageOf = new Map<string | undefined, unknown>();
  // `call-started` comes before or after the call's own line, and is all that a kill in mid-stream leaves.
  const started = new Map<unknown, JsonObject>();

  return {
    read(entry) {
      if (entry.type === "call-started" && !feed.has(entry.toolUseId)) started.set(entry.toolUseId, entry);
      const content = contentOf(entry);
      // A compaction may write earlier lines again, under their old uuids.
      if (!Array.isArray(content) || seen.has(entry.uuid)) return;
      const agent = entry.isSidechain === true ? (nonEmpty(entry.agentId) ?? "sidechain") : undefined;
      const messageId = own(entry.message, "id");
      if (entry.type === "assistant" && messageId !== messageOf.get(agent) && !entry.isApiErrorMessage) {
        messageOf.set(agent, messageId);
        feed.nextTurn(agent);
      }
      for (const block of content) {
        if (!isRecord(block) || !feedBlock(feed, block, { timestamp: entry.timestamp, agent })) continue;
        if (entry.uuid !== undefined) seen.add(entry.uuid);
        started.delete(block.id);
      }
    },
    end() {
      for (const [id, entry] of started) feed.call(id, entry.name, entry.input, {});
    },
  };
}
