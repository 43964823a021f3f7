import { parseLine, type JsonLine } from "../json/json-line";
import type { TextSource } from "./text-source";

/** Parses each line of a source that is not blank, and reads on after one that does not parse. */
export function* readJsonLines(source: TextSource): Generator<JsonLine> {
  for (const line of source.lines()) {
    const parsed = parseLine(line.number, line.text());
    if (parsed) yield parsed;
  }
}
