import { parseExactly, stringifyExactly } from "../json/exact-numbers";
import { isTooDeep } from "../json/limits";
import { isRecord, own } from "../json/record";
import { textOf } from "./describe-entry";

/** One value of an input or a result, as text. */
export interface Field {
  /** The keys that lead to it, such as `file.content`. It is empty for a value that has no keys. */
  path: string;
  text: string;
  /** False for a number, a boolean, null or an empty list. */
  isText: boolean;
}

/** Takes an input or a result apart, so that its strings can be shown as they are, without JSON's escapes. */
export function fieldsOf(value: unknown): Field[] {
  const fields: Field[] = [];
  function add(part: unknown, path: string): void {
    if (isPlain(part)) {
      fields.push({ path, text: textOf(part), isText: true });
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
  const isPiece = (item: unknown) => typeof item === "string" || isContentBlock(item);
  return typeof value === "string" || (Array.isArray(value) && value.length > 0 && value.every(isPiece));
}

function isContentBlock(block: unknown): boolean {
  if (own(block, "type") === "image") return true;
  if (typeof own(block, "text") !== "string") return false;
  return own(block, "type") === "text" || Object.keys(block as object).length === 1;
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
