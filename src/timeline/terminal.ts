import { paint } from "../text/paint";
import { printable, shorten } from "../text/printable";
import { OUTCOME_COLOURS, type Outcome } from "./call-summary";
import { durationText } from "./duration-text";
import type { Row } from "./model";
import { statusText } from "./status-text";

const LABEL_WIDTH = 10;

/** A line a row, and under a call a line for each hook, its progress and its result. */
export function* terminalLines(rows: readonly Row[], width: number, colour: boolean): Generator<string> {
  const brief = (text: string, room: number) =>
    printable(
      shorten(
        text
          .slice(0, 4 * width)
          .trim()
          .replace(/\s*\n\s*/g, " ⏎ ")
          .replaceAll("\t", " "),
        Math.max(20, room),
      ),
    );
  for (const { kind, label, text, depth, call, details, findings } of rows) {
    const line = (content: string) => `${"    │ ".repeat(depth)}${content}`.trimEnd() + "\n";
    const room = width - 6 * depth - LABEL_WIDTH - 1;
    const name = printable(shorten(label, 60)).padEnd(LABEL_WIDTH);
    if (call) {
      const outcome = paint(OUTCOME_COLOURS[call.outcome as Outcome] ?? "dim", statusText(call), colour);
      yield line(
        `${paint("bold", name, colour)} ${brief(text, room)}  ${outcome}${call.durationMs === null ? "" : `, ${durationText(call.durationMs)}`}`,
      );
    } else {
      const content = `${name} ${brief(text, room + LABEL_WIDTH - name.length)}`.trimEnd();
      if (kind === "assistant") yield line(content);
      else yield line(paint(kind === "user" ? "bold" : "dim", content, colour));
    }
    for (const detail of details.filter((one) => one.kind !== "input")) {
      yield line(
        paint(
          "dim",
          `    ${printable(detail.label)}: ${brief(detail.text, room - detail.label.length)}`.trimEnd(),
          colour,
        ),
      );
    }
    for (const { severity, message, rule } of findings)
      yield line(
        `    ${paint(severity === "error" ? "red" : "yellow", severity, colour)}: ${printable(message)} [${rule}]`,
      );
  }
}
