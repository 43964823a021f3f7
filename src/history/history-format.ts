import type { Entry } from "../conversation/entry";
import type { Provider } from "../json/provider";
import type { JsonObject } from "../json/record";
import type { Conversation, FormatCapacity, NewHistory } from "./conversation";
import type { EditLog } from "./edit-log";
import type { EntryReading, EntryWriting, ResultOutcome, ResultPart } from "./entry-reading";

/**
 * How one kind of history is stored. A history is a list of entries: messages, items, or the lines of a file. A format
 * reads and writes one entry at a time, as plain data, and never changes what it is given.
 */
export interface HistoryFormat extends Provider {
  /** What `--format` takes. */
  name: string;
  /** The ToolMapping that its tool names belong to. Absent where they are Claude's, or could be anyone's. */
  host?: string;
  /** The field of a request body that holds the list, such as `messages`. */
  bodyField?: string;
  /**
   * The keys that lead to the list in a document, of which the last is `bodyField`. Undefined if the document is not this
   * format's. The default is `[bodyField]`, for any document.
   */
  listPath?(body: JsonObject): readonly string[] | undefined;
  /** What the format's owner, and the API behind it, accept. The rules judge by these. */
  traits?: FormatTraits;
  /** The providers whose rules differ from `traits`, by the name that `--target` takes. */
  targets?: Record<string, FormatTarget>;
  /** What a request says beside its list. The default reads only its `model`. */
  readBody?(body: JsonObject): RequestFacts;
  /** Whether an entry has something that only this format has. Plain text, which fits many formats, does not count. */
  recognises(entry: JsonObject): boolean;
  /** What an entry says. Undefined if it is no entry of this format. */
  read(entry: JsonObject): EntryReading | undefined;
  /**
   * Where an entry means more with the others: a new reader, for one history, which is asked in place of `read`.
   *
   * @param list - All the entries, unless they are streamed.
   */
  reader?(list?: readonly unknown[]): EntryReader;
  /** The body with the entries that a repair gave, where more than its list must change: their numbers, say. */
  withEntries?(body: JsonObject, entries: readonly unknown[]): JsonObject;
  /** For a format whose bodies hold those of subagents: where they are. Each is a history of its own. */
  embedded?(body: JsonObject): EmbeddedHistory[];
  /** The entry that reads as these parts. It is asked only for an entry that a repair has changed or made. */
  write(entry: EntryWriting): JsonObject;
  /** Writes a whole history from nothing, which makes the format a target of `convert`. It is pure, and may be asked twice. */
  create?(conversation: Conversation): NewHistory;
  /** What `create` can hold. */
  capacity?: FormatCapacity;
  /** For a file whose lines are edits to a list of entries. */
  log?: EditLog;
  /** For an agent whose own words tell how a call ended: how to read them in its requests, which are in an API's format. */
  requests?: {
    /** The name of that format. */
    format: string;
    /** Undefined unless the result has those words. */
    outcomeOf(result: ResultPart): ResultOutcome | undefined;
  };
  /** For a format whose entries have a `link`: the entry with another parent, or with another `resumesAt`. */
  relink?(entry: JsonObject, target: string | null): JsonObject;
  /** For a format whose entries have a `link`: the entry with another id. Without it, a shared id is not mended. */
  withId?(entry: JsonObject, id: string): JsonObject;
  /** For a format whose compactions hold entries: the compaction with these in place of its own. */
  withHeld?(compaction: JsonObject, entries: readonly JsonObject[]): JsonObject;
  /** The entry as a timeline should show it, where that is more than its parts: a hook's output or a summary, say. */
  display?(entry: JsonObject): Entry | undefined;
  /** The id of the session, if this entry or this body names it. */
  sessionOf?(entryOrBody: JsonObject): string | undefined;
  /** For a format whose subagents have files of their own: those of one transcript. */
  subagents?(entries: readonly JsonObject[], folder: TranscriptFolder): SubagentFile[];
  /** For a format that stores calls otherwise than its host's hook gets them: a new reader, for one history. */
  innerCalls?(): InnerCallReader;
}

/** Reads the entries of one history, each once and in order. */
export interface EntryReader {
  /** What an entry says here. It has the same parts in the same order as the format's `read` gives, or else no role. */
  read(entry: JsonObject, index: number): EntryReading | undefined;
}

/** A subagent's history inside another's body. */
export interface EmbeddedHistory {
  /** The keys that lead to its own body. */
  path: readonly (string | number)[];
  /** The subagent's id. */
  agent: string;
  /** The id of the call that started it, if that is on record. */
  startedBy?: string;
}

/** Tells a replay and `convert` which calls a stored call holds. */
export interface InnerCallReader {
  /** Gets each entry of the history, in order, before any call is asked about. */
  add(entry: JsonObject): void;
  /** The calls to judge in the place of a stored one. That is the call itself, if it holds no others. */
  callsIn(call: { id: string | null; name: string; input: unknown; cwd?: string }): InnerCall[];
}

/** A call as its host would put it to a hook. */
export interface InnerCall {
  /** The tool's whole name. */
  name: string;
  /** The arguments, or else what the record shows of the call. */
  input: unknown;
  /** The folder that it ran in, if that is on record apart from the session's. */
  cwd?: string;
  /** Why it is listed as not judged: the record does not give it, say. */
  unknown?: string;
  /** It does nothing by itself and no hook is asked about it, so it gets no opinion. */
  firesNoHook?: boolean;
  /** What it gave, if that is on record. `convert` puts inner calls in a stored one's place only if each has this. */
  ending?: {
    /** Its output. */
    text: string;
    /** Whether it failed. */
    isError: boolean;
  };
}

/** The folder that a transcript lies in. Paths start from it, and have forward slashes. */
export interface TranscriptFolder {
  /** The name of the transcript's own file. */
  transcript: string;
  /** The sorted names in a folder. It has none if it does not exist. */
  list(path: string): string[];
  /** The value in a JSON file. Undefined if there is no such file. */
  readJson(path: string): unknown;
}

/** A subagent's own transcript. */
export interface SubagentFile {
  /** Where it lies. */
  path: string;
  /** The subagent's id. */
  agent: string;
  /** The id of the call that started it, if that is on record. */
  startedBy(): string | undefined;
}

/** One provider of a format. */
export interface FormatTarget {
  /** A regular expression for the names of its models, in any case. A request for one of them gets its rules unasked. */
  models?: string;
  /** These replace the format's own; `levels` are merged. */
  traits: FormatTraits;
}

/** What a request body says that bears on its history. */
export interface RequestFacts {
  /** The model that it asks for. */
  model?: string;
  /** The agent that made it. If that agent is known, its mapping holds in place of the format's `host`. */
  agent?: string;
  /** It goes on from a history that the server holds, so a result's call may be there. */
  continues?: boolean;
  /** It turns thinking on. */
  thinks?: boolean;
  /** The names of all its tools. Absent if it doesn't show them all. */
  tools?: readonly string[];
  /** The levels that hold for this request, unless its target sets others. */
  levels?: Record<string, RuleLevel>;
  /** What the owner sends of the list, where only the whole document can tell. The default is what the entries say. */
  sent?: SentEntries;
}

/** The entries of a document's list that its owner sends. */
export interface SentEntries {
  /** Their indexes, in the order in which they are sent. */
  indexes: readonly number[];
  /** The path of a part of the last one. That part and those after it are not sent. */
  endsBefore?: readonly (string | number)[];
}

/**
 * How grave a rule's faults are. `error`: rejected, or content is lost. `warning`: the owner copes, and a repair does it
 * better. `doubt`: it may be intended, so it warns and is mended only when that is asked for. `off`: it is no fault.
 */
export type RuleLevel = "error" | "warning" | "doubt" | "off";

/** What the owner of a format, and the API behind it, do with a history. An absent trait is false. */
export interface FormatTraits {
  /**
   * Where the results of a turn's calls stand. `separate`, the default: each in an entry of its own. `grouped`: all in
   * one user's message. `inline`: each in its call's own entry, as when a call and its result are one object.
   */
  results?: "separate" | "grouped" | "inline";
  /** An entry may hold several results, but no text beside them. */
  keepsTextFromResults?: boolean;
  /**
   * The levels that differ from the rules' own, by rule. Keep `error` only where the history is rejected, or content is
   * lost. Three faults can have a level apart from their rule's: `late-result` (a `displaced-result` that comes after its
   * call), `empty-call-list` (of `empty-content`) and `orphan-by-name` (an `orphan-result` that has no id).
   */
  levels?: Record<string, RuleLevel>;
  /** It is a file that a session appends to, so a call at its end may still be running. */
  isTranscript?: boolean;
  /** Its owner may write a call only together with its result, so two times that meet are no duration. */
  writesInBatches?: boolean;
  /** Answers that follow one another are one turn. */
  mergesAnswers?: boolean;
  /** The owner moves a result that is next to its place. */
  healsNearbyResults?: boolean;
  /** Parallel calls fork the tree of links, and the owner gathers the forks again. */
  gathersForks?: boolean;
  /** The owner replaces half a surrogate pair in text, though not in a call's arguments. */
  cleansText?: boolean;
  /** The API rejects text that is empty or only white space. */
  rejectsBlankText?: boolean;
  /** An id may be used once in the whole history, and holds only letters, digits, `_` and `-`. */
  strictIds?: boolean;
  /** Some servers reject a longer id. */
  longestSafeId?: number;
  /** A regular expression that each call's id must match. */
  idPattern?: string;
  /** The API rejects an entry whose `itemId` is longer. */
  longestItemId?: number;
  /** The API rejects a longer name of a tool. */
  longestName?: number;
  /** A tool's name holds only letters, digits, `_` and `-`. */
  strictNames?: boolean;
}
