import type { JsonObject } from "../../../json/record";

// This folder judges repairs, ours among them, so it uses nothing of src/repair, src/history or src/formats.

/** A call. Its input tells it from the others, even after its id was changed. */
export interface Call {
  id: string;
  input: unknown;
}

/** The text of a result, and the id of the call that it names. */
export interface Result {
  id: string;
  text: string;
}

/** One step of a made-up conversation, in no API's spelling. */
export type Step =
  | { type: "user"; text: string }
  | { type: "assistant"; text?: string; thinking?: string; calls: Call[] }
  | ({ type: "result"; isError?: boolean } & Result);

/** What a list of messages holds, in order. */
export type Part =
  | { type: "words"; text: string }
  | { type: "signed"; block: unknown }
  | ({ type: "call" } & Call)
  | ({ type: "result" } & Result);

/** What the suite knows of one API's messages. */
export interface MessageApi {
  /** Spells a conversation, with whatever faults it has. */
  write(steps: readonly Step[]): JsonObject[];
  /** Why the API would reject these messages. Empty if it would accept them. */
  objections(messages: readonly JsonObject[]): string[];
  /** The user's words, the signed blocks, the calls and the results. */
  parts(messages: readonly JsonObject[]): Part[];
  /** The faults that only this API's spelling can have, by name. Each changes the messages in place. */
  damages: Record<string, (messages: JsonObject[]) => void>;
}
