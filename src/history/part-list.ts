import type { Part } from "./view";

/** Stands before the first part and after the last, so that the links form a ring. */
const END = undefined;

type Place = Part | typeof END;

/** The parts of an item while it is edited. They are linked, so that no edit has to shift thousands of others. */
export class PartList {
  private readonly next = new Map<Place, Place>([[END, END]]);
  private readonly previous = new Map<Place, Place>([[END, END]]);
  /** How far the list is known to hold only results. */
  private lastLeadingResult: Place = END;

  constructor(parts: readonly Part[]) {
    for (const part of parts) this.insert(part, "last");
  }

  get size(): number {
    return this.next.size - 1;
  }

  toArray(): Part[] {
    const parts: Part[] = [];
    for (let part = this.next.get(END); part; part = this.next.get(part)) parts.push(part);
    return parts;
  }

  insert(part: Part, position: Position): void {
    const before = this.placeBefore(position);
    this.link(part, this.next.get(before));
    this.link(before, part);
    if (part.kind !== "result") this.lastLeadingResult = END;
  }

  remove(part: Part): void {
    if (!this.next.has(part)) return;
    const before = this.previous.get(part);
    if (part === this.lastLeadingResult) this.lastLeadingResult = before;
    this.link(before, this.next.get(part));
    this.next.delete(part);
    this.previous.delete(part);
  }

  private placeBefore(position: Position): Place {
    if (position === "first") return END;
    if (position === "last") return this.previous.get(END);
    if (position !== "after-leading-results") return position.after;
    while (this.next.get(this.lastLeadingResult)?.kind === "result")
      this.lastLeadingResult = this.next.get(this.lastLeadingResult);
    return this.lastLeadingResult;
  }

  private link(first: Place, second: Place): void {
    this.next.set(first, second);
    this.previous.set(second, first);
  }
}

/** Where in its item a part is to go. */
export type Position = "first" | "last" | "after-leading-results" | { after: Part };
