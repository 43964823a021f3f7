import type { FormatCapacity } from "../history/conversation";
import type { Path } from "../history/entry-parts";
import type { HistoryPart, Media, WrittenPart } from "../history/entry-reading";
import type { RuleLevel } from "../history/history-format";
import { isRecord, own, type JsonObject } from "../json/record";
import { mediaFrom } from "./media";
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

/** The image or the document in a part, or in an item of a tool's output. */
export function mediaIn(block: unknown): Media | undefined {
  const stored = own(block, "image") ?? own(block, "data") ?? own(block, "url");
  const isImage = String(own(block, "type")).startsWith("image");
  const mediaType = own(block, "mediaType") ?? (isImage ? "image/*" : "application/octet-stream");
  // Version 7 may wrap the data or the URL in an object, and may give only the first half of a type.
  return mediaFrom(own(stored, "data") ?? own(stored, "url") ?? stored, mediaType === "image" ? "image/*" : mediaType);
}

/** The SDK hands any file on to its provider. Its versions differ on how a tool's output holds one. */
export const AI_SDK_CAPACITY: FormatCapacity = {
  mediaTypes: ["image/*", "audio/*", "video/*", "text/*", "application/*"],
  mediaByUrl: true,
};

/** A part that has nothing to do with tools. */
export function readPlainPart(block: JsonObject, path: Path): HistoryPart {
  const { type, text } = block;
  if (type === "text" && typeof text === "string") return { type, path, text };
  // Each provider keeps its signature in a field of its own, so any reasoning with such fields is taken as signed.
  const signed = isRecord(block.providerOptions ?? block.providerMetadata);
  if (type === "reasoning" && typeof text === "string") return { type: "thinking", path, text, signed };
  return MEDIA_TYPES.includes(type) ? { type: "media", path, media: mediaIn(block) } : { type: "other", path };
}

/** Text as it must now read, and any other part as it was stored. */
export function writePlainPart(part: WrittenPart): unknown {
  if (part.type !== "text") return part.stored;
  return { ...(isRecord(part.stored) && part.stored), ...textBlock(part.text) };
}
