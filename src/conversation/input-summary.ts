import { isRecord, nonEmpty } from "../json/record";
import { shorten } from "../text/printable";

const TELLING = ["command", "pattern", "file_path", "filePath", "path", "url", "query", "description", "prompt"];
const WIDTH = 50;

/** The most telling argument of a call, short enough for a table. */
export function inputSummary(input: unknown): string {
  if (!isRecord(input)) return typeof input === "string" ? shorten(input, WIDTH) : "";
  const key = TELLING.find((name) => nonEmpty(input[name]));
  if (key === undefined) return Object.keys(input).length === 0 ? "" : shorten(JSON.stringify(input), WIDTH);
  const text = input[key] as string;
  // The end of a path says the most.
  return text.length > WIDTH && /path$/i.test(key)
    ? shorten("…" + text.slice(1 - WIDTH).toWellFormed(), WIDTH)
    : shorten(text, WIDTH);
}
