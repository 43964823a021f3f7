import type { Provider } from "../json/provider";

/** One event of a host's hook feed. */
export interface HookEvent {
  /** The event's kind, such as `PreToolUse`. */
  hook_event_name?: string;
  /** The call's id. An event without one is in no pair. */
  tool_use_id?: string | null;
  /** Every other field is kept as it is. */
  [field: string]: unknown;
}

/** A tool call, joined with its outcome. */
export interface ToolPair {
  /** The event that started the call. */
  pre: HookEvent;
  /** The event that ended it, or null. */
  post: HookEvent | null;
  /** `in_progress` for as long as there is no post. */
  status: "in_progress" | "success" | "failure";
  /** From the post; null if that has none. */
  duration_ms: number | null;
  /** The call's id. */
  tool_use_id: string;
  /** From the pre. */
  tool_name: string;
  /** The kind of the first later event that shows that no post will come. */
  closed_by?: string | null;
  /** A later event says that the call was denied. `pairToolEvents` adds this to what a Pairer gives. */
  denied?: true;
}

/** How much a tracker lets go of. */
export interface ReleaseOptions {
  /**
   * Gives only the pairs that have a post, and keeps what later events may need: closed calls, early posts and every id.
   * The pairs are then exactly those of `pair`, but memory grows with the feed, so this is for a feed that ends.
   */
  lossless?: boolean;
}

/** Pairs a live feed. */
export interface PairTracker {
  /** Takes the next event, and gives the pairs that it changed. */
  push(event: HookEvent): ToolPair[];
  /** All pairs so far: what `pair` gives for the same events, less those that were released. */
  pairs(): ToolPair[];
  /**
   * Gives the pairs that have a post or are closed, in the order of their pres, and forgets them, so that a tracker can run
   * for ever. A post that comes after its closed call was released is in no pair.
   */
  release?(options?: ReleaseOptions): ToolPair[];
}

/** Joins each tool call with its result. */
export interface Pairer extends Provider {
  /** The pairs, in the order of their pre events. */
  pair(events: readonly HookEvent[]): ToolPair[];
  /** Starts a tracker for a live feed. */
  track?(): PairTracker;
}
