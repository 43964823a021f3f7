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

/**
 * Lets the check of a mended history skip the reading of each entry that is the same object as before. It must not
 * outlive one repair, since the caller may then change its entries.
 */
export class EntryMemo {
  private known: KnownEntries = [];
  private format: HistoryFormat | undefined;
  private target: FormatTarget | undefined;

  /** What was read with this format, for this provider. Undefined if the format reads or writes its list as a whole. */
  entriesFor(format: HistoryFormat, target: FormatTarget | undefined): KnownEntries | undefined {
    if (format.reader || format.log || format.withEntries) return undefined;
    if (format !== this.format || target !== this.target) this.known = [];
    this.format = format;
    this.target = target;
    return this.known;
  }

  /** Has an entry read afresh the next time. */
  forget(index: number): void {
    this.known[index] = undefined;
  }

  /** Follows the entries into a new list, in which each is an earlier index or a new value. */
  rearrange(outputs: readonly (number | JsonObject)[]): void {
    const { known } = this;
    this.known = outputs.map((output) => (typeof output === "number" ? known[output] : undefined));
  }
}
