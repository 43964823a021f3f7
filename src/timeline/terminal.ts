import { paint } from "../text/paint";
import { printable, shorten } from "../text/printable";
import { OUTCOME_COLOURS, type Outcome, marksBeside, statusText } from "./call-summary";
import { startAndEnd } from "./cut-text";
import { durationText } from "./duration-text";
import { fieldsOf } from "./fields";
import { headlineOf } from "./headline";
import type { Row } from "./model";
import { plainText } from "./plain-text";

const LABEL_WIDTH = 10;
const LEAST_ROOM = 20;
/** Room for the likes of `  no result, 1.2 s`. */
const STATUS_WIDTH = 20;
const INDENT = "    ";
const NESTING = "    │ ";

/** A line a row, and under a call a line for each hook, its progress, its result and each finding. */
export function* terminalLines(rows: readonly Row[], width: number, colour: boolean): Generator<string> {
  for (const row of rows) {
    const margin = NESTING.repeat(row.depth);
    const room = width - margin.length;
    const lines = [headLine(row, room, colour), ...detailLines(row, room, colour), ...findingLines(row, colour)];
    for (const line of lines) yield `${margin}${line}`.trimEnd() + "\n";
  }
}

function headLine(row: Row, room: number, colour: boolean): string {
  const { kind, label, call } = row;
  const name = printable(shorten(label, 60)).padEnd(LABEL_WIDTH);
  const marks = marksBeside(row).map((mark) => ` [${mark}]`);
  const marked = marks.length > 0 ? paint("red", marks.join(""), colour) : "";
  const textRoom = room - name.length - 1 - marks.join("").length;
  if (call) {
    const outcome = paint(OUTCOME_COLOURS[call.outcome as Outcome] ?? "dim", statusText(call), colour);
    const duration = call.durationMs === null ? "" : `, ${durationText(call.durationMs)}`;
    const headline = oneLine(headlineOf(row), textRoom - STATUS_WIDTH);
    return `${paint("bold", name, colour)} ${headline}  ${outcome}${duration}${marked}`;
  }
  const line = `${name} ${oneLine(row.text, textRoom)}`.trimEnd();
  if (kind === "assistant") return line + marked;
  return paint(kind === "user" ? "bold" : "dim", line, colour) + marked;
}

function detailLines({ details }: Row, room: number, colour: boolean): string[] {
  return details
    .filter(({ kind }) => kind !== "input")
    .map(({ label, value }) => {
      const start = `${INDENT}${printable(label)}: `;
      return paint("dim", (start + oneLine(wordsOf(value), room - start.length)).trimEnd(), colour);
    });
}

/** The strings of a result, which say more than its counts and flags. One with no strings shows those. */
function wordsOf(value: unknown): string {
  const fields = fieldsOf(value);
  const texts = fields.filter(({ isText }) => isText);
  if (texts.length > 0) return texts.map(({ text }) => text).join("\n");
  return fields.map(({ path, text }) => (path === "" ? text : `${path}: ${text}`)).join(", ");
}

function findingLines({ findings }: Row, colour: boolean): string[] {
  const lines = findings.map(({ location, severity, message, rule }) => {
    const level = paint(severity === "error" ? "red" : "yellow", severity, colour);
    return `${INDENT}${printable(location)}: ${level}: ${printable(message)} [${rule}]`;
  });
  const commands = new Set(findings.flatMap(({ command }) => command ?? []));
  return [...lines, ...Array.from(commands, (command) => `${INDENT}to mend: ${command}`)];
}

/** A text on one line, cut in the middle. */
function oneLine(text: string, room: number): string {
  const lines = plainText(text).replaceAll("\t", " ").split("\n");
  const joined = lines
    .map((line) => line.trim())
    .filter((line) => line !== "")
    .join(" ⏎ ");
  const width = Math.max(LEAST_ROOM, room);
  return joined.length > width ? startAndEnd(joined, width - 1, "…") : joined;
}
