import type { TextSource } from "../io/text-source";
import type { Finding } from "../repair/run-rules";

/** A warning for each line read so far that is not UTF-8. Only a file can have this fault, so no rule of a history finds it. */
export function encodingFindings(source: TextSource): Finding[] {
  return [...source.linesNotUtf8.keys()].map((line) => ({
    rule: "invalid-encoding",
    severity: "warning",
    location: `line ${line}`,
    message: "the line has bytes that are not UTF-8, which a reader replaces or refuses",
  }));
}
