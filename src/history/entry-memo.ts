import type { JsonObject } from "../json/record";
import type { EntryReading } from "./entry-reading";
import type { FormatTarget, HistoryFormat } from "./history-format";
import type { Flaws } from "./view";

/** What an entry says by itself, wherever it stands. */
export interface EntryFacts {
  readonly entry: JsonObject;
  /** Undefined if it is no entry of the format. */
  readonly reading: EntryReading | undefined;
  /** By the position of the part. They are noted once they are needed. */
  flaws: readonly (Flaws | undefined)[] | undefined;
}

/** By the index of the entry. */
export type KnownEntries = (EntryFacts | undefined)[];

/** The readings of a longer list outlive V8's young generation, and then cost more to keep than to make again. */
const MOST_ENTRIES = 5000;

/**
 * Lets the check of a mended history skip the reading of each entry that is the same object as before. It must not
 * outlive one repair, since the caller may then change its entries.
 */
export class EntryMemo {
  private known: KnownEntries = [];
  private format: HistoryFormat | undefined;
  private target: FormatTarget | undefined;

  /** What was read with this format, for this provider. Undefined if nothing is to be kept. */
  entriesFor(format: HistoryFormat, target: FormatTarget | undefined, count = Infinity): KnownEntries | undefined {
    const takesWholeList = format.reader || format.log || format.withEntries;
    if (takesWholeList || count > MOST_ENTRIES) return undefined;
    if (format !== this.format || target !== this.target) this.known = [];
    this.format = format;
    this.target = target;
    return this.known;
  }

  /** Has an entry read afresh the next time. */
  forget(index: number): void {
    if (this.known[index]) this.known[index] = undefined;
  }

  /** Follows the entries into a new list, in which each is an earlier index or a new value. */
  rearrange(outputs: readonly (number | JsonObject)[]): void {
    const { known } = this;
    if (known.length === 0) return;
    this.known = outputs.map((output) => (typeof output === "number" ? known[output] : undefined));
  }
}
