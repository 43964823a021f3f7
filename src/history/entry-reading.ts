import type { JsonObject } from "../json/record";

/** What one entry of a history says, in terms that are the same for every format. */
export interface EntryReading {
  /** Who speaks. Results count as the user's. Absent for an entry that the model never sees. */
  role?: "user" | "assistant" | "system";
  /** What it holds, in order. In an entry with no role, a call is only announced, and a result only tells its outcome. */
  parts: readonly HistoryPart[];
  /** Entries that are pieces of one answer share this. */
  group?: string;
  /** The owner leaves this answer out when it sends the history. */
  skipped?: boolean;
  /** Its agent stopped here, so a call that has no result is not running. */
  endsRun?: boolean;
  /** When it was written: milliseconds since 1970, or a date as text. */
  timestamp?: number | string;
  /** The agent's working folder, from this entry on. */
  cwd?: string;
  /** The subagent that it belongs to. */
  agent?: string;
  /** The id of the call that started that subagent. */
  startedBy?: string;
  /** Its place, in a format whose entries form a tree. */
  link?: EntryLink;
  /** Marks a compaction: nothing before it is sent, but for what it keeps. */
  restarts?: {
    /** The id or the index of the first earlier entry that is still sent. */
    keepsFrom?: string | number;
    /** In a list, the earlier entries with `startsTurn` are still sent. */
    keepsPrompts?: boolean;
    /** In a tree, a stretch of earlier entries that is sent again. Only `convert` reads it. */
    resends?: {
      /** The id of its first entry. */
      first: string;
      /** The id of its last. */
      last: string;
      /** The id of the entry that it follows. */
      after: string;
    };
    /** The entries that it holds, which are sent in place of all before it. The format then needs `withHeld`. */
    holds?: readonly JsonObject[];
  };
  /** Words that the owner sends as a prompt for an entry with no role. Its `media` parts go with them. A compaction's come before all that it keeps. */
  summary?: string;
  /** It is the agent's own context, such as its instructions or environment, which `convert` leaves out. */
  injected?: boolean;
  /** It is a prompt that starts one of the turns which `undoesTurns` counts. */
  startsTurn?: boolean;
  /** Marks a rollback in a list: this many of the last turns are no longer sent. */
  undoesTurns?: number;
  /** Whom the session is sent to, from this entry on. */
  recipient?: Recipient;
  /** The id that it is sent with, which is not that of a call. */
  itemId?: ItemId;
  /** The id of the entry at which the owner resumes the session. */
  resumesAt?: string;
  /** It stands for something that the server holds, which may be a result's call. */
  continues?: boolean;
  /** It changes what is sent of an earlier entry. */
  edits?: EntryEdit;
}

/** Whom a session is sent to. */
export interface Recipient {
  /** The name of the format's target whose rules apply. Absent for a provider that has none. */
  target?: string;
  /** The model, where the owner rewrites the ids of other models' calls as it sends them. */
  model?: string;
}

/** An entry's own id, and what the API asks of it. */
export interface ItemId {
  /** As it is stored. */
  id: string;
  /** What it must start with. */
  prefix: string;
  /** The entry is not valid without one. */
  isRequired?: boolean;
}

/** What a later entry does to an earlier one. */
export interface EntryEdit {
  /** The earlier entry's id. */
  target: string;
  /** That entry is no longer sent. */
  omits?: boolean;
  /** Its content is replaced, by content that has the calls with these ids. */
  keepsCalls?: readonly string[];
  /** The parts that are sent in place of that entry's own. `convert` needs them to honour a replacement. */
  parts?: readonly HistoryPart[];
}

/** An entry's place in a tree. */
export interface EntryLink {
  /** Its own id. */
  id: string;
  /** Its parent's id; null for a root. */
  parent: string | null;
  /** A conversation may begin with this entry, so a root that it follows before any answer is no damage. */
  opens?: boolean;
  /** It reports progress, and the conversation is not meant to go on from it. */
  isProgress?: boolean;
}

/** One thing that an entry holds. */
export type HistoryPart = TextPart | CallPart | ResultPart | ThinkingPart | OtherPart;

/** What every part has. */
export interface PartPlace {
  /** The keys that lead from the entry to the part, such as `["content", 2]`. Empty if it is the whole entry. */
  path: readonly (string | number)[];
  /** It is in an answer's entry, but is what the environment said back. `convert` makes a prompt of it. */
  isFeedback?: boolean;
}

/** Words. */
export interface TextPart extends PartPlace {
  /** Marks the kind. */
  type: "text";
  /** The words. */
  text: string;
  /** Where the agent has put its own context in them: what is left without that, which may be nothing. */
  withoutContext?: string;
}

/** An image or a document, in no format. It has `data`, a `url` or a `file`. */
export interface Media {
  /** Such as `image/png`. It is `image/*` for an image of which no more is known. */
  mediaType: string;
  /** Its bytes, in base64. */
  data?: string;
  /** Where it is. Never a `data:` URL. */
  url?: string;
  /** Its path from the history's folder. `convert` reads it if it is inside that folder, and a target gets `data`. */
  file?: string;
}

/** A tool call. */
export interface CallPart extends PartPlace {
  /** Marks the kind. */
  type: "call";
  /** Empty if it has none. */
  id: string;
  /** The tool. */
  name: string;
  /** The name that `convert` goes by, where `name` is only its last part, as in a namespace of MCP tools. */
  fullName?: string;
  /** The arguments as an object, with bare text under `input`. Whatever does not parse as one stays as it is stored. */
  input: unknown;
  /** The provider runs the tool, and puts the result in the answer. */
  server?: boolean;
  /** It is valid with no result: it is approved and yet to run, say. */
  needsNoResult?: boolean;
  /** It may have no id, and then pairs by its name and its order. */
  pairsByName?: boolean;
  /** It carries the provider's signature. */
  signed?: boolean;
}

/** What a tool gave. */
export interface ResultPart extends PartPlace {
  /** Marks the kind. */
  type: "result";
  /** The id of the call that it answers. */
  id: string;
  /** The tool, where a result may have no id and then pairs by name. */
  name?: string;
  /** The output as it is stored: text, a list of blocks, or any JSON. */
  content: unknown;
  /** The blocks of `content` that are no text, and that a user's message could hold as they are, such as images. */
  attachments?: readonly unknown[];
  /** The words that the model gets, where they are not `content` itself, the `text` of its blocks, or else its JSON. */
  text?: string;
  /** Where the agent has put its own context in those words: what is left without that. */
  withoutContext?: string;
  /** Its images and documents, for `convert`, which reports any further `attachments` as left out. */
  media?: readonly Media[];
  /** The tools that `content` refers to, and that the request must have. A repair may leave some out. */
  toolReferences?: readonly string[];
  /** Whether the call failed. Absent where the entry has no flag for that. */
  isError?: boolean;
  /** How the call ended, where `isError` does not say it all. With neither field, it is `unreported`. */
  outcome?: ResultOutcome;
  /** How long the tool ran, where the entry says so. Otherwise the times of the entries tell. */
  durationMs?: number;
  /** It answers a call that the provider ran. */
  server?: boolean;
}

/** How a call ended. `denied`: it was refused, and did not run. `unreported`: the record does not show whether it failed. */
export type ResultOutcome = "success" | "failure" | "denied" | "unreported";

/** The model's thinking. */
export interface ThinkingPart extends PartPlace {
  /** Marks the kind. */
  type: "thinking";
  /** The words, which may be none. */
  text: string;
  /** The provider has signed it, so it must never change. */
  signed?: boolean;
  /** The API takes it only with the text or the call that it led to. */
  needsFollower?: boolean;
}

/** Anything else. */
export interface OtherPart extends PartPlace {
  /**
   * `media`: an image or a document. `note`: speaks of a call without being one, as an approval does. `emptyCalls`: a list
   * of calls, or a message for results, with none in it. `repeatedCall`: a second spelling of a call in the same entry. `other`: unknown.
   */
  type: "media" | "note" | "emptyCalls" | "repeatedCall" | "other";
  /** Set on a note that asks a person whether a call may run, or that holds their yes or no. */
  approval?: Approval;
  /** The words of a note that the model is sent. `convert` keeps them as a prompt. */
  text?: string;
  /** What the report of `convert` calls a note that the model is sent, and that no other can read. */
  label?: string;
  /** What a `media` part holds. Without this, `convert` reports the part as left out. */
  media?: Media;
}

/** A request for approval, or the answer to one. A call whose answer stands in the last entry needs no result. */
export interface Approval {
  /** The id that a request and its answer share. */
  id: string;
  /** The id of the call that a request is about. Absent in an answer. */
  asksFor?: string;
}

/** An entry that a repair has changed or made. */
export interface EntryWriting {
  /** Who speaks. */
  role: "user" | "assistant" | "system";
  /** All that it must hold, in order. */
  parts: readonly WrittenPart[];
  /** The entry as it was stored. Absent for a new one. */
  stored?: JsonObject;
  /** The entry that it was made from or for, whose time and session a new one can take. */
  neighbour: JsonObject;
  /** A uuid for a new entry, in a format whose entries have ids. The same damage gives the same uuid. */
  newId: string;
  /** Whether the owner is to leave it out. */
  skipped: boolean;
}

/** A part as it must read once it is written. */
export type WrittenPart = HistoryPart & PartOrigin;

/** Where a part that is to be written comes from. */
export interface PartOrigin {
  /** What was stored at its path. Absent for a new part. */
  stored?: unknown;
  /** If false, `stored` can be written as it is. */
  changed: boolean;
  /** Set where its entry's `itemId` is to change: the new id, or null for none. */
  itemId?: string | null;
  /** For a result: the call that it answers. */
  call?: CallPart & PartOrigin;
}
