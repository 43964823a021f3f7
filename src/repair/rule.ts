import type { History } from "../history/history";
import type { RuleLevel } from "../history/history-format";
import type { Item, Part } from "../history/view";

/** `error`: a request would be rejected, or content lost. Anything else is a `warning`. */
export type Severity = "error" | "warning";

/** One fault, and how to mend it. */
export interface Fault {
  /** A part, an item, or the number of a line. */
  at: Part | Item | number;
  /** The path to the place inside the part. */
  inside?: string;
  message: string;
  /** Where this fault is less grave than the rule's others. */
  severity?: RuleLevel;
  /** The name under which a format can give this kind of fault a level of its own. */
  levelKey?: string;
  /** As for a rule. */
  onlyRejected?: boolean;
  /** Its mend has a cost, so it is made only when it is asked for, however grave the fault. */
  onRequest?: boolean;
  /** Edits the view, and says what it did. Absent if the fault must be left. */
  mend?(): string;
  /** Whether the mend could be wrong. */
  guess?: boolean;
}

/** One kind of fault. */
export interface Rule {
  id: string;
  /** Its level, unless a format sets another. */
  severity: RuleLevel;
  /** Its faults lose nothing, and only get a request rejected. So a later answer shows that one did no harm. */
  onlyRejected?: boolean;
  /** Its line in the docs: what is wrong, and what `repair` does. */
  docs: [fault: string, mend: string];
  find(history: History): Fault[];
}

/** A call's id, for a message. */
export function nameOf({ id }: Part): string {
  return id === "" ? "a call with no id" : id;
}
