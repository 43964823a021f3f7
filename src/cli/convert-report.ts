import type { ConversionReport } from "../convert/report";
import { counted, printable, shorten } from "../text/printable";

/** A repair may quote a whole torn line. */
const LONGEST_LINE = 400;
/** A note may name a call's own path, so a long session can have thousands. */
const MOST_NOTES = 20;

/** What `convert` prints. The command that resumes the session is the last line. */
export function reportLines(name: string, report: ConversionReport, files: string[], resume?: string): string[] {
  const { from, to, messages, calls, notes, leftOut, adjusted, repairs } = report;
  const counts = (label: string, kinds: Record<string, number>) =>
    Object.entries(kinds).map(([kind, count]) => `${label}: ${count} × ${kind}`);
  const commonest = notes.toSorted((a, b) => b.calls - a.calls).slice(0, MOST_NOTES);
  const unlisted = notes.length - commonest.length;
  const details = [
    ...repairs.map(({ location, message, rule }) => `Repaired: ${location}: [${rule}] ${message}`),
    `${counted(calls.total, "call")}: ${calls.exact} exact, ${calls.lossy} lossy, ${calls.kept} kept as they were`,
    ...commonest.map(({ tool, verdict, note, calls }) => `  ${verdict}: ${calls} × ${tool}: ${note}`),
    ...(unlisted > 0 ? [`  and ${counted(unlisted, "more note")}, which --json lists`] : []),
    ...counts("Left out", leftOut),
    ...counts("Adjusted", adjusted),
  ];
  return [
    `${name}: ${counted(messages, "message")}, from ${from} to ${to}`,
    ...details.map((line) => shorten(line, LONGEST_LINE)),
    ...files.map((file) => `Wrote ${file === "-" ? "it to stdout" : file}`),
    ...(resume === undefined ? [] : ["Resume it with:", `  ${resume}`]),
  ].map((line) => `${printable(line)}\n`);
}
