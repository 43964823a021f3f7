import { own, type JsonObject } from "../json/record";
import type { CallPart, HistoryPart, PartPlace, ResultPart } from "./entry-reading";

/** The keys that lead to a place in an entry. */
export type Path = PartPlace["path"];

export function isCallOrResult(part: HistoryPart): part is CallPart | ResultPart {
  return part.type === "call" || part.type === "result";
}

/** What an entry has stored at a path. */
export function storedAt(entry: unknown, path: Path): unknown {
  let value = entry;
  for (let step = 0; step < path.length; step++) {
    if (typeof value !== "object" || value === null) return undefined;
    value = (value as JsonObject)[path[step]!];
  }
  return value;
}

/** A path as it appears in a message, such as `.content[2]`. */
export function pathText(path: Path): string {
  return path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
}

/** The APIs reject white space as they do nothing at all. */
export function isBlank(text: unknown): boolean {
  return typeof text === "string" && text.trimStart() === "";
}

/** The text that a result starts with, which is where an agent says how the call ended. */
export function leadingText(content: unknown): string {
  const text = Array.isArray(content) ? own(content[0], "text") : content;
  return typeof text === "string" ? text : "";
}

/** Whether a block of a result's content is text with nothing in it. */
export function isBlankBlock(block: unknown): boolean {
  return isBlank(own(block, "text"));
}
