import type { AnsweredCall, CallResult, ConversationMessage } from "../history/conversation";
import type { Media } from "../history/entry-reading";
import type { JsonObject } from "../json/record";
import { isImage, urlOf } from "./media";
import { newEntries, type NewEntry } from "./new-entries";
import { writeItem } from "./responses-writing";

function mediaBlock(media: Media): JsonObject {
  if (isImage(media)) return { type: "input_image", image_url: urlOf(media), detail: "auto" };
  if (media.url !== undefined) return { type: "input_file", file_url: media.url };
  return { type: "input_file", filename: "document.pdf", file_data: urlOf(media) };
}

function content({ text, media }: CallResult): unknown {
  if (media.length === 0) return text;
  return [...(text === "" ? [] : [{ type: "input_text", text }]), ...media.map(mediaBlock)];
}

/** Each piece of an answer is an item of its own. */
function pieces(entry: NewEntry): NewEntry[] {
  return entry.role === "assistant" ? entry.parts.map((part) => ({ ...entry, parts: [part] })) : [entry];
}

/**
 * The items of the Responses API that hold a message. They have no ids, for which the API would want their reasoning.
 *
 * @param isCustom - Whether a call is of a tool that takes bare text.
 */
export function newItems(message: ConversationMessage, isCustom?: (call: AnsweredCall) => boolean): JsonObject[] {
  const call = (one: AnsweredCall) => ({ type: isCustom?.(one) ? "custom_tool_call" : "function_call" });
  return newEntries(message, { media: mediaBlock, content, call }).flatMap(pieces).map(writeItem);
}
