import type { JsonLine } from "../json/json-line";
import { isRecord, type JsonObject } from "../json/record";
import { InputError } from "../text/input-error";
import { unglue, type FoundEntry } from "./glued-lines";
import type { TornLine } from "./view";

/** Lines that belong together, as offsets into their run's text, and the entries in them. */
interface Stretch {
  line: number;
  lastLine: number;
  start: number;
  end: number;
  found: FoundEntry[];
}

/** The entries of JSON lines, those that are glued, misspelt or indented too. It notes where each stood as it gives it. */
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
    // Damaged lines in a row are read together, since one entry may span them.
    let run: JsonLine[] = [];
    for (const current of lines) {
      const { line, value, fault } = current;
      if (fault?.cause === "depth") throw new InputError(this.source, `line ${line}: ${fault.problem}`);
      if (run.length > 0 && !continues(run, current)) {
        yield* this.recover(run);
        run = [];
      }
      if (fault || run.length > 0) {
        run.push(current);
        continue;
      }
      this.noteLaterLine();
      this.lineOf.push(line);
      yield value;
    }
    if (run.length > 0) yield* this.recover(run);
  }

  private noteLaterLine(): void {
    if (this.tornLines.length > 0) this.tornLines.at(-1)!.isLast = false;
  }

  private *recover(run: JsonLine[]): Generator<unknown> {
    const texts = run.map(({ line, text }, index) => {
      const blankLines = (run[index + 1]?.line ?? line + 1) - line - 1;
      return (text.endsWith("\n") ? text : `${text}\n`) + "\n".repeat(blankLines);
    });
    const text = texts.join("");
    for (const stretch of stretchesOf(run, texts, unglue(text, this.isEntry))) {
      const { line, lastLine, found } = stretch;
      const fragment = fragmentOf(text, stretch);
      const flaws = [...new Set(found.flatMap((entry) => entry.flaws))];
      this.noteLaterLine();
      if (found.length !== 1 || fragment !== "" || flaws.length > 0)
        this.tornLines.push({ line, lastLine, entries: found.map((one) => one.text), flaws, fragment, isLast: true });
      for (const { value } of found) {
        this.lineOf.push(line);
        yield value;
      }
    }
  }
}

/** Whether a line is the first of an indented object, as `jq .` writes one. */
export function opensIndented(text: string): boolean {
  return text.trim() === "{";
}

/** Whether a line starts another object, just after an indented one has ended. */
export function startsNextObject(previous: string, text: string): boolean {
  return previous.trimEnd() === "}" && text.startsWith("{");
}

function continues(run: JsonLine[], { text, value, fault }: JsonLine): boolean {
  if (startsNextObject(run.at(-1)!.text, text)) return false;
  if (fault) return true;
  // A line of an indented entry may be JSON by itself, as the last string of a list is.
  return isRecord(value) ? opensIndented(run[0]!.text) && /^\s/.test(text) : text !== "";
}

/** Each line stands alone, but for those that one entry spans, and the remains of an indented one. */
function stretchesOf(run: JsonLine[], texts: string[], found: FoundEntry[]): Stretch[] {
  const stretches: Stretch[] = [];
  let next = 0;
  let end = 0;
  for (const [index, { line, text }] of run.entries()) {
    const start = end;
    end += texts[index]!.length;
    const last = stretches.at(-1);
    const isSpanned = (last?.found.at(-1)?.end ?? 0) > start;
    const isRemains = last?.found.length === 0 && /^\s/.test(text);
    if (!isSpanned && !isRemains) stretches.push({ line, lastLine: line, start, end, found: [] });
    const stretch = Object.assign(stretches.at(-1)!, { lastLine: line, end });
    for (; next < found.length && found[next]!.start < end; next++) stretch.found.push(found[next]!);
  }
  return stretches;
}

function fragmentOf(text: string, { start, end, found }: Stretch): string {
  let fragment = "";
  let from = start;
  for (const entry of found) {
    fragment += text.slice(from, entry.start);
    from = entry.end;
  }
  fragment += text.slice(from, end);
  return fragment.trim() === "" ? "" : fragment.replace(/\r?\n$/, "");
}
