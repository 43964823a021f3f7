import type { JsonLine } from "../json/json-line";
import type { JsonObject } from "../json/record";
import { InputError } from "../text/input-error";
import { unglue } from "./glued-lines";
import type { TornLine } from "./view";

/** The entries of JSON lines, those that are glued into one line too. It notes where each stood as it gives it. */
export class LineEntries {
  /** The line of each entry so far, by the entry's index. */
  readonly lineOf: number[] = [];
  /** The lines so far that did not parse. */
  readonly tornLines: TornLine[] = [];

  constructor(
    private readonly source: string,
    private readonly isEntry: (value: JsonObject) => boolean,
  ) {}

  *read(lines: Iterable<JsonLine>): Generator<unknown> {
    for (const { line, text, value, fault } of lines) {
      if (this.tornLines.length > 0) this.tornLines.at(-1)!.isLast = false;
      if (!fault) {
        this.lineOf.push(line);
        yield value;
        continue;
      }
      if (fault.cause === "depth") throw new InputError(this.source, `line ${line}: ${fault.problem}`);
      const { entries, fragment } = unglue(text, this.isEntry);
      if (entries.length !== 1 || fragment !== "") this.tornLines.push({ line, entries, fragment, isLast: true });
      for (const entry of entries) {
        this.lineOf.push(line);
        yield JSON.parse(entry) as unknown;
      }
    }
  }
}
