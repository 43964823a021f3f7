/** A search for the shortest diff takes time by the square of its length, so it stops at this many changed lines. */
const MOST_CHANGED_LINES = 200;

/** The lines of two texts, each led by `-`, `+` or a space. */
export function diffLines(before: string, after: string): string[] {
  const { diffArrays } = require("diff") as typeof import("diff");
  // A line break that ends both texts starts no further line.
  const isWholeLines = [before, after].every((text) => text === "" || text.endsWith("\n"));
  const linesOf = (text: string) => (text === "" ? [] : text.split("\n").slice(0, isWholeLines ? -1 : undefined));
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const led = (sign: string, lines: string[]) => lines.map((line) => sign + line);
  const changes = diffArrays(oldLines, newLines, { maxEditLength: MOST_CHANGED_LINES });
  if (!changes) return [...led("-", oldLines), ...led("+", newLines)];
  return changes.flatMap(({ added, removed, value }) => {
    if (added) return led("+", value);
    return led(removed ? "-" : " ", value);
  });
}
