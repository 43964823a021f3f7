import { UNKNOWN_OUTCOME } from "../conversation/placeholder";
import { isRecord, nonEmpty, type JsonObject } from "../json/record";
import type { ToolCallBlock, ToolResultMessage } from "./host-message";

/** A message as the Messages API takes it. */
export interface ClaudeMessage {
  /** Who speaks. */
  role: "user" | "assistant";
  /** Its blocks. */
  content: JsonObject[];
  /** For the CLI, which keeps an answer's thinking only for the model that wrote it. The API does not take this. */
  model?: string;
}

/** What the model is told of one of its calls. */
export interface CallResult {
  content: JsonObject[];
  isError: boolean;
}

/** A text block; none for blank text, which the API rejects. */
export function textBlocks(text: unknown): JsonObject[] {
  return typeof text === "string" && text.trim() !== "" ? [{ type: "text", text: text.toWellFormed() }] : [];
}

/** A host's text and images as Claude's blocks. A block of unknown type becomes the text `[type]`. */
export function claudeContent(content: unknown): JsonObject[] {
  if (!Array.isArray(content)) return textBlocks(content);
  return content.filter(isRecord).flatMap((block) => {
    if (block.type === "text") return textBlocks(block.text);
    if (block.type !== "image") return textBlocks(`[${nonEmpty(block.type) ?? "unknown"}]`);
    return [
      { type: "image", source: block.source ?? { type: "base64", media_type: block.mimeType, data: block.data } },
    ];
  });
}

/** An error for the model. */
export function errorResult(text: string): CallResult {
  return { content: textBlocks(text), isError: true };
}

/** The one result for the host's calls that were made from one of the model's, with what the translation lost. */
export function combineResults(
  calls: readonly ToolCallBlock[],
  resultOf: (call: ToolCallBlock) => ToolResultMessage | undefined,
): CallResult {
  const results = calls.map(resultOf);
  const content = results.flatMap((result) => (result ? claudeContent(result.content) : textBlocks(UNKNOWN_OUTCOME)));
  const notes = calls[0]?.notes?.length
    ? textBlocks(`Note: the host ran this call differently. ${calls[0].notes.join(" ")}`)
    : [];
  const isError = results.some((result) => !result || result.isError === true);
  return {
    content: [
      ...(isError && content.length === 0 ? textBlocks("The call failed, with no output.") : content),
      ...notes,
    ],
    isError,
  };
}
