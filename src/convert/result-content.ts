import type { ResultPart } from "../history/entry-reading";
import { stringifyExactly } from "../json/exact-numbers";
import { own, type JsonObject } from "../json/record";

/** The words of a result. A block that is neither text nor an attachment is kept as its JSON. */
export function resultText({ text, content, attachments = [] }: ResultPart): string {
  if (text !== undefined) return text;
  if (content == null) return "";
  if (typeof content === "string") return content;
  if (!Array.isArray(content)) return stringifyExactly(content);
  const blocks = content.filter((block) => !attachments.includes(block)).map(withoutEncrypted);
  const isListOfBlocks =
    blocks.length < content.length || blocks.every((block) => own(block, "type") ?? wordsOf(block));
  if (!isListOfBlocks) return stringifyExactly(content);
  return blocks.map((block) => wordsOf(block) ?? stringifyExactly(block)).join("\n");
}

/** How many blocks of a result have content that only its provider can read, as those of a web search do. */
export function encryptedBlocksIn({ content }: ResultPart): number {
  return Array.isArray(content) ? content.filter(isEncrypted).length : 0;
}

function isEncrypted(block: unknown): block is JsonObject {
  return typeof own(block, "type") === "string" && typeof own(block, "encrypted_content") === "string";
}

function withoutEncrypted(block: unknown): unknown {
  if (!isEncrypted(block)) return block;
  const { encrypted_content, ...readable } = block;
  return readable;
}

function wordsOf(block: unknown): string | undefined {
  const text = own(block, "text");
  return typeof text === "string" ? text : undefined;
}
