import type { Path } from "../history/entry-parts";
import type { HistoryPart, WrittenPart } from "../history/entry-reading";
import type { RuleLevel } from "../history/history-format";
import { isRecord, type JsonObject } from "../json/record";
import { textBlock } from "./stored-fields";

// What the AI SDK's two kinds of message have in common.

/** The SDK sends to any provider. What stays an error is what it throws on, or what the large providers all reject. */
export const AI_SDK_LEVELS: Record<string, RuleLevel> = {
  // A tool's input may be of any type, such as the bare text that a custom tool takes.
  "cut-off-arguments": "doubt",
  // Only Anthropic is known to reject one.
  "lone-surrogate": "warning",
  // The SDK lets a provider give its own tool's result in a later answer, or never.
  "split-server-tool": "off",
  "text-closes-server-tool": "off",
};

const MEDIA_TYPES: unknown[] = ["image", "file", "reasoning-file"];

/** A part that has nothing to do with tools. */
export function readPlainPart(block: JsonObject, path: Path): HistoryPart {
  const { type, text } = block;
  if (type === "text" && typeof text === "string") return { type, path, text };
  // Each provider keeps its signature in a field of its own, so any reasoning with such fields is taken as signed.
  const signed = isRecord(block.providerOptions ?? block.providerMetadata);
  if (type === "reasoning" && typeof text === "string") return { type: "thinking", path, text, signed };
  return { type: MEDIA_TYPES.includes(type) ? "media" : "other", path };
}

/** Text as it must now read, and any other part as it was stored. */
export function writePlainPart(part: WrittenPart): unknown {
  if (part.type !== "text") return part.stored;
  return { ...(isRecord(part.stored) && part.stored), ...textBlock(part.text) };
}
