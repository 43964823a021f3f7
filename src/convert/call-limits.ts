import { deriveUuid } from "../conversation/derive-uuid";
import type { FormatTraits } from "../history/history-format";
import { ILLEGAL_CHARACTER, SAFE_NAME_LENGTH } from "../history/part-flaws";

/** A session may go on with any provider, and each of the built-in ones takes an id of this length. */
const SAFE_ID_LENGTH = 40;

/** Keeps the ids and names of a new history's calls within what its format takes. One that fits stays as it is. */
export class CallLimits {
  private readonly used = new Set<string>();
  private readonly pattern: RegExp | undefined;
  private readonly longestId: number;
  private readonly longestName: number;
  private made = 0;

  constructor({ idPattern, longestSafeId = Infinity, longestName = SAFE_NAME_LENGTH }: FormatTraits = {}) {
    this.pattern = idPattern === undefined ? undefined : new RegExp(idPattern);
    this.longestId = Math.min(longestSafeId, SAFE_ID_LENGTH);
    this.longestName = longestName;
  }

  /** An id that no other call has. Where none fits the format's pattern, the check of the new history says so. */
  id(wanted: string): string {
    let id = wanted;
    if (!this.fits(id)) id = this.newId();
    while (this.used.has(id)) id = this.newId();
    this.used.add(id);
    return id;
  }

  /** A name that was too long ends in a hash, so that two such tools stay two. */
  name(wanted: string): string {
    if (wanted !== "" && wanted.length <= this.longestName && !ILLEGAL_CHARACTER.test(wanted)) return wanted;
    const name = wanted.replace(new RegExp(ILLEGAL_CHARACTER, "g"), "_") || "unnamed_tool";
    if (name.length <= this.longestName) return name;
    return `${name.slice(0, this.longestName - 9)}_${deriveUuid(wanted).slice(0, 8)}`;
  }

  private fits(id: string): boolean {
    return id !== "" && id.length <= this.longestId && !ILLEGAL_CHARACTER.test(id) && this.pattern?.test(id) !== false;
  }

  private newId(): string {
    const readable = `call_converted_${++this.made}`;
    if (this.fits(readable)) return readable;
    const digits = deriveUuid(readable).replaceAll("-", "");
    const starts = Array.from(digits, (_, index) => digits.slice(0, digits.length - index));
    return starts.find((start) => this.fits(start)) ?? readable;
  }
}
