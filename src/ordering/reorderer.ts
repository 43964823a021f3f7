import type { Entry } from "../conversation/entry";
import type { Provider } from "../json/provider";

/** Puts a conversation in the order in which a person reads it. */
export interface Reorderer extends Provider {
  /** Reorders split entries. `tail` holds entries that are still streaming: it follows, unchanged. */
  reorder(entries: readonly Entry[], tail?: readonly Entry[]): Entry[];
}
