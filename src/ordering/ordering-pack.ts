import type { CallRole } from "../conversation/entry";
import type { Condition } from "../json/condition";
import type { PackHeader } from "../json/provider";

/** A Reorderer as rules. */
export interface OrderingPack extends PackHeader {
  /** Marks the pack's kind. */
  kind: "reorderer";
  /** The places in a call's group, in order. An entry takes the first that fits; with none, it stays where it is. */
  slots: OrderingSlot[];
  /** Whether an entry that fits a slot, but whose call is absent, stays where it is or is hidden. */
  orphans: "keep" | "hide";
  /** Whether each use of an id is its own group, or they show once, with the last call and the last result. */
  repeatedIds: "by-occurrence" | "last-wins";
  /** Entries whose fields meet this show only as the very last entry. */
  onlyIfLast?: Condition;
  /** Entries and their order, which conformance runs. */
  examples?: OrderingExample[];
}

/** Entries and their order. */
export interface OrderingExample {
  /** What the example shows. */
  description: string;
  /** Split entries. */
  entries: unknown[];
  /** The uuids of the entries that must come out. */
  order: string[];
}

/** One place in a call's group. */
export interface OrderingSlot {
  /** The entries that it takes. */
  takes: CallRole[];
  /** Takes only the hooks of these events. */
  hookEvents?: string[];
}
