import { stripVTControlCharacters } from "node:util";
import { isRecord } from "../json/record";
import { shorten } from "../text/printable";

const WIDTH = 100;
/** Of a long output only this much is searched at each end. */
const END_LENGTH = 4000;

const TEXT_FIELDS = ["error", "message", "stderr", "output", "stdout", "text", "content", "value"];
/** What agents put around an output, such as `Wall time: 0.2 seconds`, `Error: (none)` or `Output:`. */
const LABEL = /^[\w ()]{1,40}:\s*(-?[\d.]+( seconds)?|\(\w+\))?$/;
const TELLING = /error|fail|fatal|panic|exception|not found|no such|cannot|invalid|timed out|denied/i;

/** The line of a failed call's output that best says why: the first that speaks of a fault, or else the last. */
export function failureLine(output: unknown): string {
  const text = textIn(output);
  const ends = text.length > 2 * END_LENGTH ? `${text.slice(0, END_LENGTH)}\n${text.slice(-END_LENGTH)}` : text;
  const lines = stripVTControlCharacters(ends)
    .replace(/<\/?\w*error>/g, "")
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  const said = lines.filter((line) => !LABEL.test(line));
  const line =
    said.find((one) => TELLING.test(one)) ?? said.at(-1) ?? lines.find((one) => /exit/i.test(one)) ?? lines[0] ?? "";
  // A slice would keep the whole output alive in V8.
  return structuredClone(shorten(line, WIDTH).toWellFormed());
}

function textIn(output: unknown): string {
  if (typeof output === "string") return output.startsWith('{"') ? textInJson(output) : output;
  if (Array.isArray(output)) return output.map(textIn).join("\n");
  if (!isRecord(output)) return "";
  return TEXT_FIELDS.map((field) => textIn(output[field])).find((text) => text.trim() !== "") ?? "";
}

/** Some agents store the output and its exit code together, as JSON text. */
function textInJson(text: string): string {
  try {
    return textIn(JSON.parse(text)) || text;
  } catch {
    return text;
  }
}
