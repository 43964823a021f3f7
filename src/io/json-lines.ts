import { draftOf, type TakesDraft } from "./draft";
import { isTooDeep, MAX_DEPTH, TOO_DEEP } from "../json/limits";

/** One line of a JSON-lines file. */
export interface JsonRecord {
  line: number;
  /** Undefined if the line does not parse. */
  value: unknown;
  /** Why it does not parse, and its text. */
  fault?: { problem: string; text: string };
}

/** A shorter line is decoded at once. */
const LEAST_DRAFT_BYTES = 1000;
/** A draft that is refused was parsed in vain, so none is made once this many more were refused than taken. */
const MOST_REFUSALS = 50;

/** Parses JSON lines, and counts them. */
export class JsonLines {
  count = 0;
  private refusals = 0;

  constructor(private readonly takesDraft?: TakesDraft) {}

  /** Parses each line that is not blank, and reads on after one that does not parse. */
  *read(blocks: Iterable<Buffer>): Generator<JsonRecord> {
    for (const block of blocks) {
      const words = new DataView(block.buffer, block.byteOffset, block.length);
      for (let start = 0, end; start < block.length; start = end) {
        end = block.indexOf(0x0a, start) + 1 || block.length;
        this.count++;
        const record =
          this.draft(block, words, start, end) ?? parseLine(this.count, block.toString("utf8", start, end));
        if (record) yield record;
      }
    }
  }

  private draft(block: Buffer, words: DataView, start: number, end: number): JsonRecord | undefined {
    if (!this.takesDraft || end - start < LEAST_DRAFT_BYTES || this.refusals >= MOST_REFUSALS) return undefined;
    const draft = parseLine(this.count, draftOf(block, words, start, end));
    const isTaken = draft && !draft.fault && this.takesDraft(draft.value);
    this.refusals += isTaken ? -1 : 1;
    return isTaken ? draft : undefined;
  }
}

/** Undefined for a blank line. */
export function parseLine(line: number, text: string): JsonRecord | undefined {
  try {
    const value: unknown = JSON.parse(text);
    const tooDeep = text.length > 2 * MAX_DEPTH && isTooDeep(value);
    return tooDeep ? { line, value: undefined, fault: { problem: TOO_DEEP, text } } : { line, value };
  } catch {
    if (text.trim() === "") return undefined;
    // Files that were joined with `cat` have a BOM at the start of a later line.
    if (text.startsWith("\ufeff")) return parseLine(line, text.slice(1));
    return { line, value: undefined, fault: { problem: "not valid JSON", text } };
  }
}
