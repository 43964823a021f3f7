import { isRecord, nonEmpty, type JsonObject } from "../../json/record";
import { outcomeOfBlock, toolKindOf } from "../anthropic";
import type { CallFeed, CallReader } from "../call-feed";
import { isSure } from "../../io/draft";

/** Feeds every call and result of a transcript, on whatever branch. It reads the blocks, which is quicker than the view. */
export function transcriptCalls(feed: CallFeed, messageOf: (entry: JsonObject) => JsonObject | undefined): CallReader {
  const seen = new Set<unknown>();
  const answering = new Map<string | undefined, unknown>();
  // `call-started` comes before or after the call's own line, and is all that a kill in mid-stream leaves.
  const started = new Map<unknown, JsonObject>();

  return {
    read(entry) {
      const { type, uuid } = entry;
      if (type === "call-started" && !feed.has(entry.toolUseId)) started.set(entry.toolUseId, entry);
      const message = messageOf(entry);
      if (!message) return;
      const blocks = blocksOf(message);
      const hasTools = blocks.some((block) => isRecord(block) && toolKindOf(block.type, type));
      // A compaction may write earlier lines again, under their old uuids.
      if (hasTools && uuid !== undefined && seen.size === seen.add(uuid).size) return;
      const agent = entry.isSidechain === true ? (nonEmpty(entry.agentId) ?? "sidechain") : undefined;
      if (type === "assistant" && message.id !== answering.get(agent)) {
        answering.set(agent, message.id);
        feed.nextTurn(agent);
      }
      if (!hasTools) return;
      const occasion = { timestamp: entry.timestamp, agent };
      for (const block of blocks) {
        if (!isRecord(block)) continue;
        const kind = toolKindOf(block.type, type);
        if (kind === "call" || kind === "serverCall") feed.call(block.id, block.name, block.input, occasion);
        else if (kind) feed.result(block.tool_use_id, outcomeOfBlock(block), occasion);
      }
      if (started.size > 0) for (const id of started.keys()) if (feed.has(id)) started.delete(id);
    },
    // Of a line with no call, only ids are used.
    takesDraft({ type, uuid, agentId, message }) {
      if (type === "call-started" || !isSure(uuid) || !isSure(agentId)) return false;
      return !isRecord(message) || (isSure(message.id) && blocksOf(message).every(isSureBlock));
    },
    end() {
      for (const [id, entry] of started) feed.call(id, entry.name, entry.input, {});
    },
  };
}

function blocksOf({ content }: JsonObject): unknown[] {
  return Array.isArray(content) ? content : [];
}

function isSureBlock(block: unknown): boolean {
  return !isRecord(block) || (block.id === undefined && isSure(block.tool_use_id));
}
