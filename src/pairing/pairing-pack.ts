import type { Condition } from "../json/condition";
import type { PackHeader } from "../json/provider";

/** A Pairer as rules. */
export interface PairingPack extends PackHeader {
  /** Marks the pack's kind. */
  kind: "pairer";
  /**
   * Where an event holds each fact. The first field present counts; for `kind`, the first that a rule names. Dots lead
   * into objects and lists. `input` is `tool_input` by default, and a duration may be a number written as text.
   */
  fields: Record<"kind" | "id" | "tool", string[]> &
    Partial<Record<"input" | "duration" | "session" | "agent", string[]>>;
  /** The kinds of event that start a call. */
  starts: string[];
  /** The events that end a call. The first rule that fits counts. */
  ends: EndRule[];
  /** The events that show that no end will come. */
  closers?: CloserRule[];
  /** Feeds and their pairs, which conformance runs. */
  examples?: PairingExample[];
}

/** A feed and its pairs. */
export interface PairingExample {
  /** What the example shows. */
  description: string;
  /** The feed. */
  events: unknown[];
  /** The fields that each pair must have. */
  pairs: Record<string, unknown>[];
}

/** An event that ends a call. */
export interface EndRule {
  /** The event's kind. */
  event: string;
  /** A condition on the event's fields. */
  when?: Condition;
  /** The call's outcome. */
  status: "success" | "failure";
}

/** An event after which open calls get no end. */
export interface CloserRule {
  /** The event's kind. */
  event: string;
  /** Which calls: the session's, the event's own agent's, the same but never the main agent's, or those in `list`. */
  closes: "session" | "agent" | "subagent" | "listed";
  /** The field that lists calls, each with an id. */
  list?: string;
}
