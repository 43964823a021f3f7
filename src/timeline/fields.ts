import { parseExactly, stringifyExactly } from "../json/exact-numbers";
import { isTooDeep } from "../json/limits";
import { isRecord, type JsonObject } from "../json/record";

const TEXT_TYPES: unknown[] = ["text", "input_text", "output_text"];

/** One value of an input or a result, as text. */
export interface Field {
  /** The keys that lead to it, such as `file.content`. It is empty for a value that has no keys. */
  path: string;
  text: string;
  /** False for a number, a boolean, null or an empty list. */
  isText: boolean;
}

/** Any content as text. */
export function shownText(content: unknown): string {
  if (Array.isArray(content)) return content.map(shownText).join("\n");
  return plainPiece(content ?? "") ?? stringifyExactly(content, 2);
}

/** Takes an input or a result apart, so that its strings can be shown as they are, without JSON's escapes. */
export function fieldsOf(value: unknown): Field[] {
  const fields: Field[] = [];
  function add(part: unknown, path: string): void {
    if (isPlain(part)) {
      fields.push({ path, text: shownText(part), isText: true });
    } else if (Array.isArray(part) && part.length > 0) {
      part.forEach((item, index) => add(item, `${path}[${index}]`));
    } else if (isRecord(part) && Object.keys(part).length > 0) {
      for (const [key, item] of Object.entries(part)) add(item, path === "" ? key : `${path}.${key}`);
    } else if (part !== undefined) {
      fields.push({ path, text: stringifyExactly(part), isText: false });
    }
  }
  add(unwrapped(value) ?? "", "");
  return fields;
}

/** A string, or a list of strings and of blocks of content. */
function isPlain(value: unknown): boolean {
  if (!Array.isArray(value)) return typeof value === "string";
  return value.length > 0 && value.every((item) => plainPiece(item) !== undefined);
}

/** What shows for a string, or for a block of text or an image. */
function plainPiece(piece: unknown): string | undefined {
  if (!isRecord(piece)) return typeof piece === "string" ? piece : undefined;
  const { type, text } = piece;
  if (isImage(piece)) return "[image]";
  // In some formats a block has no `type`, and its one key says what it is.
  const isText = TEXT_TYPES.includes(type) || Object.keys(piece).length === 1;
  return isText && typeof text === "string" ? text : undefined;
}

export function isImage({ type }: JsonObject): boolean {
  return type === "image" || type === "input_image";
}

/** Some hosts store a command's output inside one line of JSON, as a string. */
function unwrapped(value: unknown): unknown {
  const isWrapped = typeof value === "string" && /^\{".*\}$/.test(value) && value.includes("\\n");
  if (!isWrapped) return value;
  try {
    const parsed = parseExactly(value);
    return isTooDeep(parsed) ? value : parsed;
  } catch {
    return value;
  }
}
