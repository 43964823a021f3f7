import { stringifyExactly } from "../json/exact-numbers";
import { isRecord, nonEmpty, type JsonObject } from "../json/record";
import { shorten } from "../text/printable";

const TELLING = ["command", "pattern", "file_path", "filePath", "path", "url", "query", "description", "prompt"];
const WIDTH = 50;

/** The name of the argument that says most about a call. Its value is a string. */
export function tellingKey(input: JsonObject): string | undefined {
  return TELLING.find((name) => nonEmpty(input[name]));
}

/** The most telling argument of a call, short enough for a table. */
export function inputSummary(input: unknown): string {
  if (!isRecord(input)) return typeof input === "string" ? shorten(input, WIDTH) : "";
  const key = tellingKey(input);
  if (key === undefined) return Object.keys(input).length === 0 ? "" : shorten(stringifyExactly(input), WIDTH);
  const text = input[key] as string;
  // The end of a path says the most.
  return text.length > WIDTH && /path$/i.test(key)
    ? shorten("…" + text.slice(1 - WIDTH).toWellFormed(), WIDTH)
    : shorten(text, WIDTH);
}
