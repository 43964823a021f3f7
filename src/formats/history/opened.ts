import type { History } from "./history";

/** A history, and where each of its entries stands. */
export interface Opened {
  history: History;
  /** The place of the entry with this index, such as `messages[3]` or `line 12`. */
  placeOf(index: number): string;
}

/** A history that was a list. */
export interface OpenedList extends Opened {
  /** The list, with each raw line in it replaced by the entries that it held. */
  entries: readonly unknown[];
}
