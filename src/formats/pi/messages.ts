import { isRecord, type JsonObject } from "../../json/record";
import { asBlocks, cleaned, idOf, labelled, outcomeOf, standIn, textBlock } from "../history/blocks";
import type { Dialect } from "../history/format";
import { Part, type Item } from "../history/view";

function readBlock(block: unknown, item: Item, index: number): Part {
  if (!isRecord(block)) return new Part("content", item, index);
  if (block.type !== "toolCall") return new Part(block.thinkingSignature ? "signedThinking" : "content", item, index);
  const part = new Part("call", item, index, idOf(block.id));
  if (!isRecord(block.arguments)) part.flaws = { cutOff: true };
  return part;
}

function writeBlock(block: JsonObject, part: Part): JsonObject {
  const changes = {
    ...(part.edit?.renamed && { id: part.id }),
    ...(part.edit?.standIn && { arguments: standIn(block.arguments) }),
  };
  return part.edit ? cleaned({ ...block, ...changes }, part) : block;
}

/** pi's messages. pi drops empty text itself, so that is no fault here. */
export const piDialect: Dialect = {
  read(message, item) {
    const { role, content } = message;
    if (typeof role !== "string" || role === "system" || message.excludeFromContext) return;
    item.role = role === "assistant" ? role : "user";
    if (role === "assistant") {
      item.skipped = message.stopReason === "aborted" || message.stopReason === "error";
      item.parts = Array.isArray(content) ? content.map((block, index) => readBlock(block, item, index)) : [];
      return;
    }
    const whole = new Part(role === "toolResult" ? "result" : "content", item, -1, idOf(message.toolCallId));
    if (role === "toolResult") whole.outcome = outcomeOf(content, message.isError === true);
    item.parts = [whole];
  },
  callOf({ content }, { block }) {
    const call = (content as JsonObject[])[block]!;
    return { name: call.name, input: call.arguments };
  },
  // pi cleans the text that it sends, but not a call's arguments.
  sentOf: ({ content }, { block, kind }) => (kind === "call" ? (content as unknown[])[block] : undefined),
  pathOf: ({ block }) => (block < 0 ? "" : `.content[${block}]`),
  write(item, messageOf) {
    if (item.role === "assistant") {
      const message = messageOf(item);
      const content = item.parts.map((part) => writeBlock(asBlocks(message.content)[part.block] as JsonObject, part));
      const wasSkipped = message.stopReason === "aborted" || message.stopReason === "error";
      return {
        ...message,
        content,
        ...(wasSkipped && !item.skipped && { stopReason: "toolUse", originalStopReason: message.stopReason }),
      };
    }
    const whole = item.parts[0]!;
    const message = messageOf(whole.source);
    const { timestamp } = message;
    if (whole.edit?.text !== undefined) {
      const toolName = this.callOf(message, whole.edit.call!).name;
      return {
        role: "toolResult",
        toolCallId: whole.id,
        toolName,
        content: [textBlock(whole.edit.text)],
        isError: true,
        timestamp,
      };
    }
    if (whole.edit?.label) return { role: "user", content: labelled(whole.edit.label, message.content), timestamp };
    return whole.edit?.renamed ? { ...message, toolCallId: whole.id } : message;
  },
};
