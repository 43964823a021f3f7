import type { JsonObject } from "../json/record";
import type { Media } from "./entry-reading";

/**
 * A sound conversation in no format, from which a format writes a new history. Its calls are in the target's own tools,
 * their ids are unique, and ids and names are within the limits of the target's traits. It has no thinking.
 */
export interface Conversation {
  /** A new uuid for the session. */
  id: string;
  /** The absolute folder that it is to go on in. */
  cwd: string;
  /** When the new session is made, in milliseconds since 1970. */
  time: number;
  /** One short line for a list of sessions: the start of the first prompt. */
  title: string;
  /** The model or the provider that it is to go on with, where the agent's `sessions` tell one. */
  model?: string;
  /** The first is a prompt. Two of one role may follow one another. */
  messages: readonly ConversationMessage[];
}

/** One message of a {@link Conversation}. It has at least one part. */
export type ConversationMessage = Prompt | Answer;

/** What the user said, or the summary of a compaction. */
export interface Prompt {
  /** Marks the kind. */
  role: "user";
  /** In milliseconds since 1970, and never before the last message's. */
  time: number;
  /** What it holds, in order. */
  parts: readonly (Words | Attachment)[];
}

/** One answer of the model. */
export interface Answer {
  /** Marks the kind. */
  role: "assistant";
  /** In milliseconds since 1970, and never before the last message's. */
  time: number;
  /** Its words, and then its calls, which were made together. */
  parts: readonly (Words | AnsweredCall)[];
}

/** Text that is not blank. */
export interface Words {
  /** Marks the kind. */
  type: "text";
  /** The words. */
  text: string;
}

/** An image or a document in a prompt. */
export interface Attachment extends Media {
  /** Marks the kind. */
  type: "media";
}

/** A call, with what it gave. */
export interface AnsweredCall {
  /** Marks the kind. */
  type: "call";
  /** Unique in the conversation. It holds only letters, digits, `_` and `-`. */
  id: string;
  /** The tool. */
  name: string;
  /** The arguments, with bare text under `input`. */
  input: JsonObject;
  /** What it gave. */
  result: CallResult;
}

/** What a call gave. */
export interface CallResult {
  /** Its words. Only those of a call that did not fail may be empty. */
  text: string;
  /** Its images and documents. There are none in an error, nor unless the format has `mediaInResults`. */
  media: readonly Media[];
  /** It failed, or was denied. */
  isError: boolean;
}

/** A history that was written from nothing: the lines of a file, or one document, which may be a list of messages. */
export type NewHistory = (
  | {
      /** An entry for each line. */
      lines: Iterable<JsonObject>;
    }
  | {
      /** The whole file. */
      document: JsonObject | readonly JsonObject[];
    }
) & {
  /** The session's id, where the format has made one of its own form from the conversation's. */
  id?: string;
};

/** What a new history of a format can hold. `convert` leaves out the rest, and reports it. */
export interface FormatCapacity {
  /** The media types that it takes, such as `application/pdf` or `image/*`. The default is none. */
  mediaTypes?: readonly string[];
  /** It takes media by `url` too, and not only as `data`. */
  mediaByUrl?: boolean;
  /** A result can hold media. Otherwise that comes in a prompt after the answer. */
  mediaInResults?: boolean;
  /** A result has no way to say that its call failed. */
  lacksErrorFlag?: boolean;
}
