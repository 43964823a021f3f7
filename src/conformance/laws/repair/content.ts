import { isRecord, own, type JsonObject } from "../../../json/record";

/** Content as blocks: a string stands for one block of text. What is no object has no type. */
export function blocksOf(content: unknown): JsonObject[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return Array.isArray(content) ? content.map((block) => (isRecord(block) ? block : {})) : [];
}

/** The text of content, whether it is a string or blocks. */
export function textOf(content: unknown): string {
  return blocksOf(content)
    .map((block) => own(block, "text") ?? "")
    .join("\n");
}
