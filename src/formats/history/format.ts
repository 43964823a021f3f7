import type { JsonObject } from "../../json/record";
import type { CallReader, CallFeed } from "../call-feed";
import type { Item, LinkFault, Part } from "./view";

/** The formats of a history. */
export type FormatName = "claude-code" | "pi" | "anthropic" | "openai-chat";

/** What the owner of a format, and the API behind it, do with a history. The rules judge by these. */
export interface Traits {
  /** A file that a session appends to: a call at its end may still be running. */
  isTranscript?: boolean;
  /** Answers that follow one another are one turn. */
  mergesAnswers?: boolean;
  /** A turn's results are blocks of one message. */
  sharesResults?: boolean;
  /** The owner moves a result that is next to its place. */
  healsNearbyResults?: boolean;
  /** The owner makes up a missing result, and keeps the call. */
  fillsMissingResults?: boolean;
  /** An id may be used once in the whole history, and holds only letters, digits, `_` and `-`. */
  strictIds?: boolean;
  /** Some servers reject a longer id. */
  longestSafeId?: number;
}

/** A character that `strictIds` forbids. */
export const ILLEGAL_IN_ID = /[^\w-]/;

/** How a format spells a message. */
export interface Dialect {
  /** Sets the item's role and parts. */
  read(message: JsonObject, item: Item): void;
  /** A call's tool and arguments. */
  callOf(message: JsonObject, part: Part): { name: unknown; input: unknown };
  /** What the API gets of a part. */
  sentOf(message: JsonObject, part: Part): unknown;
  /** Where a part stands in its message, such as `.content[2]`. */
  pathOf(part: Part): string;
  /** The message for an item that is new or has changed. `messageOf` gives any item's message as it was read. */
  write(item: Item, messageOf: (item: Item) => JsonObject): JsonObject;
}

/** The conversation that the owner of a file would send. */
export interface Followed {
  items: Item[];
  faults: LinkFault[];
}

/** Takes a file's entries one at a time, and then picks the conversation out of them. */
export interface Follower {
  add(entry: JsonObject, item: Item): void;
  follow(): Followed;
}

/** One format: it only detects, reads and writes. */
export interface Format {
  name: FormatName;
  dialect: Dialect;
  traits: Traits;
  /** Whether an entry shows that the history is in this format. */
  recognises(entry: JsonObject): boolean;
  /** The message in an entry, if it has one that the model sees. */
  messageOf(entry: JsonObject): JsonObject | undefined;
  /** An entry with another message. If `id` is given, the entry is new, and `like` is its neighbour. */
  entryWith(message: JsonObject, like: JsonObject, id?: string): JsonObject;
  /** Without one, every entry is part of the conversation, in order. */
  follower?(): Follower;
  /** The field of the parent's id, and how a new id is made. */
  tree?: { parentField: string; newId(seed: string): string };
  /** Feeds a Pairer, where the messages alone are not enough. */
  calls?(feed: CallFeed): CallReader;
}
