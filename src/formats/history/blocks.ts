import { UNKNOWN_OUTCOME } from "../../conversation/placeholder";
import { isRecord, own, type JsonObject } from "../../json/record";
import { wellFormed } from "../../json/surrogates";
import { Outcome, type Part } from "./view";

// What the dialects have in common: content that is a string or a list of blocks.

export const textBlock = (text: string): JsonObject => ({ type: "text", text });

/** The APIs reject white space as they do nothing at all. */
export function isBlank(text: unknown): boolean {
  return typeof text === "string" && !(text.charCodeAt(0) > 32 && text.charCodeAt(0) < 127) && text.trim() === "";
}

export function isBlankBlock(block: unknown): boolean {
  return isRecord(block) && block.type === "text" && isBlank(block.text);
}

export function asBlocks(content: unknown): unknown[] {
  if (Array.isArray(content)) return content;
  return content == null ? [] : [textBlock(typeof content === "string" ? content : JSON.stringify(content))];
}

/** A result that an earlier repair made up must never win over a real one. */
export function outcomeOf(content: unknown, isError: boolean): Outcome {
  const text = Array.isArray(content) ? (isError ? own(content[0], "text") : undefined) : content;
  if (typeof text === "string" && text.length < 300 && text.endsWith(UNKNOWN_OUTCOME)) return Outcome.Placeholder;
  return isError ? Outcome.Error : Outcome.Success;
}

/** A result's content as the blocks of a user's message. Images stay images. */
export function labelled(label: string, content: unknown): unknown[] {
  const fits = (block: unknown) =>
    ["text", "image", "image_url", "document", "search_result"].includes(own(block, "type") as string);
  const blocks = asBlocks(content).filter((block) => !isBlankBlock(block));
  return [textBlock(label), ...blocks.map((block) => (fits(block) ? block : textBlock(JSON.stringify(block))))];
}

/** Arguments that are no object are kept whole inside one, and never completed. */
export function standIn(raw: unknown): JsonObject {
  return { cut_off_arguments: raw ?? null };
}

/** The block with its lone surrogates replaced, if a rule has asked for that. */
export function cleaned<T>(value: T, part: Part): T {
  return part.edit?.wellFormed ? wellFormed(value) : value;
}

export const idOf = (id: unknown): string => (typeof id === "string" ? id : "");
