import { extensibleCopy, isRecord, type JsonObject } from "../json/record";
import { causeOf } from "../text/cause";
import { InputError } from "../text/input-error";
import { listIn, withList, type ListPath } from "./body-list";
import { formatProvedBy, isAnyEntry, likeliestFormat, namesOf } from "./detect-format";
import { pathText, type Path } from "./entry-parts";
import type { EntryFacts, KnownEntries } from "./entry-memo";
import type { EntryReading } from "./entry-reading";
import { findForeignCall } from "./foreign-calls";
import type { EmbeddedHistory, HistoryFormat } from "./history-format";
import { LineEntries } from "./line-entries";
import { NamePairing } from "./name-pairing";
import { replayed, type ReplayedLog } from "./replayed-log";
import { withSendersOutcomes } from "./senders-outcomes";
import { requestFacts, targetOfModel } from "./traits-for";
import { findUnreadCall } from "./unread-calls";
import type { TornLine } from "./view";

/** What the user has asked for. */
export interface HistoryChoices {
  /** A format's name. */
  format?: string;
  /** A provider whose rules apply. */
  target?: string;
  /** The rules whose doubtful faults are to be mended too. */
  mend?: readonly string[];
}

/** Where a history comes from, and what may read it. */
export interface Origin extends Omit<HistoryChoices, "format"> {
  /** What messages call the file or the list. */
  source: string;
  formats: readonly HistoryFormat[];
  /** The format that the user has named. */
  forced?: HistoryFormat;
}

/** A history whose format is known, and whose entries are yet to be read. */
export interface StoredHistory extends Origin {
  format: HistoryFormat;
  /** A stream of lines can be read only once. */
  entries: Iterable<unknown>;
  /** The request that it is a part of. */
  body?: JsonObject;
  /** Set where it is a subagent's, inside another history's document. The path starts at the document. */
  subagent?: EmbeddedHistory;
  /** The same entries, where they are all in memory. */
  list?: readonly unknown[];
  /** Where they were lines, the line of each entry that has been read, and the lines that did not parse. */
  lines?: { lineOf: readonly number[]; tornLines: readonly TornLine[] };
  /** Set where the entries are what a log of edits came to. `lines` then tells of its records. */
  log?: ReplayedLog;
  /** The place of the entry with this index, such as `messages[3]` or `line 12`. */
  placeOf(index: number): string;
}

/** An input that may be sound, but is no history. */
export class NotAHistory extends InputError {}

/** The history in a request body's field. */
export function storedBody(body: JsonObject, path: ListPath, origin: Origin, listName = path.join(".")): StoredHistory {
  const held = listIn(body, path);
  const list: unknown[] = Array.isArray(held) ? held : [];
  const field = path.at(-1);
  const candidates = origin.formats.filter(({ bodyField = field }) => bodyField === field);
  const format = origin.forced ?? provedFormat(candidates, list) ?? likeliestFormat(byModel(candidates, body), list);
  if (!format) {
    // The list may be a small part of some agent's own document, which keeps its calls elsewhere.
    const beside = findForeignCall(withList(body, path, []));
    if (beside) throw unreadCall(origin, "the document", beside, "no format knows");
  }
  return Object.assign(readAs(format, list, origin, listName), { body });
}

/** Of the formats that plain text fits, that of the request's model comes first. */
function byModel(formats: readonly HistoryFormat[], body: JsonObject): HistoryFormat[] {
  const servesModel = (format: HistoryFormat) => targetOfModel(format, requestFacts(format, body).model) !== undefined;
  return [...formats.filter(servesModel), ...formats.filter((format) => !servesModel(format))];
}

/** A list of messages or entries. In a transcript, a string is taken for a raw line of the file. */
export function storedList(list: readonly unknown[], origin: Origin): StoredHistory {
  const { forced, formats } = origin;
  return readAs(forced ?? provedFormat(formats, list) ?? likeliestFormat(formats, list), list, origin, "messages");
}

function provedFormat(formats: readonly HistoryFormat[], list: readonly unknown[]): HistoryFormat | undefined {
  for (const entry of list) {
    const format = formatProvedBy(formats, entry);
    if (format) return format;
  }
  return undefined;
}

function readAs(
  format: HistoryFormat | undefined,
  list: readonly unknown[],
  origin: Origin,
  listName: string,
): StoredHistory {
  const { formats, source } = origin;
  const placeOf = (index: number) => `${listName}[${index}]`;
  if (!format) throw unknownHistory(list, origin, placeOf);
  if (!format.traits?.isTranscript || !list.some((entry) => typeof entry === "string"))
    return replayed(Object.assign(extensibleCopy(origin), { format, entries: list, list, placeOf }));

  const lines = new LineEntries(source, (value) => isAnyEntry(formats, value));
  const asLine = (value: unknown, index: number) =>
    typeof value === "string"
      ? { line: index + 1, text: value, value: undefined, fault: { cause: "syntax" as const, problem: "" } }
      : { line: index + 1, text: "", value };
  const entries = [...lines.read(list.map(asLine))];
  return replayed({
    ...origin,
    format,
    entries,
    list: entries,
    lines,
    placeOf: (index) => `line ${lines.lineOf[index]}`,
  });
}

/** The error for entries that no format reads. It is grave if they hold calls, since they then are a history. */
export function unknownHistory(
  entries: Iterable<unknown>,
  origin: Origin,
  placeOf: (index: number) => string,
): InputError {
  let index = -1;
  for (const entry of entries) {
    index++;
    const path = isRecord(entry) ? findUnreadCall(entry, undefined) : undefined;
    // In a message one word gives a call away. Settings and notes have such words too, so there it takes more.
    const isMessage = isRecord(entry) && ("role" in entry || ("type" in entry && !("properties" in entry)));
    const call = (isMessage ? path : undefined) ?? findForeignCall(entry);
    if (call) return unreadCall(origin, placeOf(index), call, "no format knows");
  }
  return new NotAHistory(origin.source, `the input is JSON, but no history in a known format. ${knownFormats(origin)}`);
}

/** One entry, and what it says. */
export interface ReadEntry {
  index: number;
  entry: JsonObject;
  reading: EntryReading;
  /** What holds of it apart from the other entries. */
  facts: EntryFacts;
  /** The entries that it holds, if it is a compaction. */
  held?: ReadEntry[];
}

const NOTHING: EntryReading = { parts: [] };

/**
 * Reads each entry. It refuses the history at the first message, call or result that its format can't read.
 *
 * @param known - The entries that need no reading. The others are added to it.
 */
export function* readEntries(stored: StoredHistory, known?: KnownEntries): Generator<ReadEntry> {
  const { format, placeOf, source } = stored;
  const names = new NamePairing();
  const reader = format.reader?.(stored.list);
  const senders = stored.formats.filter((one) => one.requests?.format === format.name).map((one) => one.requests!);
  let index = -1;
  let hasReadAny = false;
  let firstWithContent: number | undefined;

  function factsOf(entry: JsonObject): EntryFacts {
    let reading: EntryReading | undefined;
    let unread: Path | undefined;
    try {
      reading = reader ? reader.read(entry, index) : format.read(entry);
      if (reading && senders.length > 0) reading = withSendersOutcomes(reading, senders);
      unread = findUnreadCall(entry, reading);
    } catch (error) {
      throw new InputError(source, `${placeOf(index)}: the format "${format.name}" failed: ${causeOf(error)}`);
    }
    if (unread) throw unreadCall(stored, placeOf(index), unread, `the format ${format.name} does not have`);
    if (!reading && "role" in entry) throw unreadMessage(stored, index);
    return { entry, reading, flaws: undefined };
  }

  function read(facts: EntryFacts): ReadEntry {
    const { entry, reading } = facts;
    if (reading) hasReadAny = true;
    else if ("content" in entry) firstWithContent ??= index;
    return {
      index,
      entry,
      reading: names.withIds(reading ?? NOTHING),
      facts,
      held: reading?.restarts?.holds?.map((held) => read(factsOf(held))),
    };
  }

  for (const entry of stored.entries) {
    index++;
    if (!isRecord(entry)) continue;
    const earlier = known?.[index];
    const facts = earlier?.entry === entry ? earlier : factsOf(entry);
    if (known) known[index] = facts;
    yield read(facts);
  }
  // A format that was named for the wrong file must not pass it for having read none of it.
  if (!hasReadAny && firstWithContent !== undefined) throw unreadMessage(stored, firstWithContent);
}

function unreadMessage(stored: StoredHistory, index: number): InputError {
  const problem = `a message in a spelling that the format ${stored.format.name} does not have`;
  return new InputError(stored.source, `${stored.placeOf(index)}: ${problem}. ${knownFormats(stored)}`);
}

function unreadCall(origin: Origin, place: string, path: Path, who: string): InputError {
  const at = path.length > 0 ? `${place}, at ${pathText(path)}` : place;
  return new InputError(
    origin.source,
    `${at}: a tool call or result in a spelling that ${who}. ${knownFormats(origin)}`,
  );
}

function knownFormats({ formats }: Origin): string {
  return `The known formats are ${namesOf(formats).join(", ")}; a plugin can add one.`;
}
