import { nonEmpty, own, type JsonObject } from "../../json/record";
import { anthropicDialect } from "../anthropic";
import type { CallFeed, CallReader } from "../call-feed";

/** Feeds every call and result of a transcript, on whatever branch. */
export function transcriptCalls(feed: CallFeed, messageOf: (entry: JsonObject) => JsonObject | undefined): CallReader {
  const seen = new Set<unknown>();
  const answering = new Map<string | undefined, unknown>();
  // `call-started` comes before or after the call's own line, and is all that a kill in mid-stream leaves.
  const started = new Map<unknown, JsonObject>();

  return {
    read(entry) {
      if (entry.type === "call-started" && !feed.has(entry.toolUseId)) started.set(entry.toolUseId, entry);
      const message = messageOf(entry);
      // A compaction may write earlier lines again, under their old uuids.
      if (!message || seen.has(entry.uuid)) return;
      const agent = entry.isSidechain === true ? (nonEmpty(entry.agentId) ?? "sidechain") : undefined;
      if (entry.type === "assistant" && own(message, "id") !== answering.get(agent)) {
        answering.set(agent, message.id);
        feed.nextTurn(agent);
      }
      if (!feed.message(anthropicDialect, message, { timestamp: entry.timestamp, agent })) return;
      if (entry.uuid !== undefined) seen.add(entry.uuid);
      for (const id of started.keys()) if (feed.has(id)) started.delete(id);
    },
    end() {
      for (const [id, entry] of started) feed.call(id, entry.name, entry.input, {});
    },
  };
}
