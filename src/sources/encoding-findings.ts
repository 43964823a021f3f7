import type { TextSource } from "../io/text-source";
import type { Change, Finding } from "../repair/run-rules";

// Only a file can have this fault, so no rule of a history finds it.
const RULE = "invalid-encoding";
const PROBLEM = "the line has bytes that are not UTF-8";

/** A warning for each line read so far that is not UTF-8. */
export function encodingFindings(source: TextSource): Finding[] {
  return [...source.linesNotUtf8.keys()].map(findingAt);
}

/** What a repair did with those lines: it keeps their bytes, except in those that it had to write from their text. */
export function encodingReport(
  source: TextSource,
  rewritten: ReadonlySet<number>,
): { changes: Change[]; remaining: Finding[] } {
  const lines = [...source.linesNotUtf8.keys()];
  const message = `${PROBLEM}: replaced them with U+FFFD, and set the line aside as it was`;
  return {
    changes: lines
      .filter((line) => rewritten.has(line))
      .map((line) => ({ rule: RULE, location: `line ${line}`, message, guess: false })),
    remaining: lines.filter((line) => !rewritten.has(line)).map(findingAt),
  };
}

function findingAt(line: number): Finding {
  const message = `${PROBLEM}, which a reader replaces or refuses`;
  return { rule: RULE, severity: "warning", location: `line ${line}`, message };
}
