import type { Toolpact } from "../container/create-toolpact";
import { dialectOf } from "../dialects/dialect-of";
import type { EventDialect } from "../dialects/event-dialect";
import { listIn, type ListPath } from "../history/body-list";
import { bodyFieldOf, formatNamed, formatProvedBy, isAnyEntry, likeliestFormat } from "../history/detect-format";
import { withEmbedded } from "../history/embedded-histories";
import type { HistoryFormat } from "../history/history-format";
import { LineEntries } from "../history/line-entries";
import { replayed } from "../history/replayed-log";
import {
  storedBody,
  storedList,
  unknownHistory,
  type HistoryChoices,
  type Origin,
  type StoredHistory,
} from "../history/stored-history";
import type { TornLine } from "../history/view";
import type { TextSource } from "../io/text-source";
import type { JsonLine } from "../json/json-line";
import { isRecord, type JsonObject } from "../json/record";
import { InputError } from "../text/input-error";
import { readJsonContent } from "./json-content";

/** A log of a host's events. */
export interface OpenedLog {
  kind: "log";
  /** It reads the lines that no dialect recognises. */
  dialect: EventDialect;
  entries: Iterable<unknown>;
  placeOf(index: number): string;
  tornLines: readonly TornLine[];
}

/** A history, and how it is kept in its file. */
export interface FileHistory extends StoredHistory {
  /** Set where it is one JSON value: that value's text, the field that holds the list, and the line if it is one. */
  document?: { text: string; field?: ListPath; line?: number };
}

/** One history or, in a file with a request on each line, several. Each must be read before the next is taken. */
export interface OpenedHistories {
  kind: "histories";
  histories: Iterable<FileHistory>;
}

/** Past this many lines that no format reads, a file is given up. */
const MOST_UNDECIDED = 1000;

/** Opens a file, and asks the container's dialects and formats who knows it. This is the only detection of files. */
export function openSource(
  source: TextSource,
  toolpact: Toolpact,
  { format: formatName, target, mend }: HistoryChoices = {},
): OpenedLog | OpenedHistories {
  const { formats, dialects } = toolpact;
  const forced = formatName === undefined ? undefined : formatNamed(formats, formatName);
  const origin: Origin = { source: source.name, formats, forced, target, mend };
  const isEntry = (value: JsonObject) => isAnyEntry(formats, value) || dialectOf(dialects, value) !== undefined;

  function dialectOfEntry(entry: unknown): EventDialect | undefined {
    return isRecord(entry) ? dialectOf(dialects, entry) : undefined;
  }

  function requestField(value: unknown): ListPath | undefined {
    return dialectOfEntry(value) ? undefined : bodyFieldOf(formats, value);
  }

  function openDocument(value: unknown, text: string): OpenedLog | OpenedHistories {
    const field = requestField(value);
    const only = (history: StoredHistory): OpenedHistories => ({
      kind: "histories",
      histories: withEmbedded(history).map((one) => ({ ...one, document: { text, field } })),
    });
    // A log, like a history, may be the list in a larger document.
    const content = field === undefined ? value : listIn(value, field);
    const entries: unknown[] = Array.isArray(content) ? content : [content];
    const dialect = forced ? undefined : entries.map(dialectOfEntry).find(Boolean);
    if (dialect) return { kind: "log", dialect, entries, placeOf: (index) => `item ${index + 1}`, tornLines: [] };
    if (field !== undefined) return only(storedBody(value as JsonObject, field, origin));
    if (!Array.isArray(value)) throw unknownHistory(entries, origin, () => "the document");
    return only(storedList(value, origin));
  }

  function* requests(lines: Iterable<JsonLine>): Generator<FileHistory> {
    for (const { line, text, value, fault } of lines) {
      const field = requestField(value);
      if (field === undefined)
        throw new InputError(source.name, `line ${line}: ${fault?.problem ?? "not a request, as the first line is"}`);
      const history = storedBody(value as JsonObject, field, origin, `line ${line}: ${field.join(".")}`);
      for (const one of withEmbedded(history)) yield Object.assign(one, { document: { text, field, line } });
    }
  }

  function openLines(jsonLines: Iterable<JsonLine>): OpenedLog | OpenedHistories {
    const lines = new LineEntries(source.name, isEntry);
    const rest = lines.read(jsonLines);
    const placeOf = (index: number) => `line ${lines.lineOf[index]}`;
    const head: unknown[] = [];
    let format: HistoryFormat | undefined = forced;
    // A log of events may start with the same header as its host's transcript, so one line is never enough.
    while (!format || head.length < 2) {
      const { value, done } = rest.next();
      if (done) break;
      head.push(value);
      const dialect = dialectOfEntry(value);
      if (dialect) return { kind: "log", dialect, entries: chain(head, rest), placeOf, tornLines: lines.tornLines };
      format ??= formatProvedBy(formats, value);
      if (head.length > MOST_UNDECIDED && !(isRecord(value) && isAnyEntry(formats, value))) break;
    }
    format ??= head.length > 0 ? likeliestFormat(formats, head) : undefined;
    if (!format) throw unknownHistory(chain(head, rest), origin, placeOf);
    return {
      kind: "histories",
      histories: [replayed({ ...origin, format, entries: chain(head, rest), lines, placeOf })],
    };
  }

  const content = readJsonContent(source, isEntry);
  if ("document" in content) return openDocument(content.document, content.text);
  const first = content.lines.next().value as JsonLine;
  if (requestField(first.value) === undefined) return openLines(chain([first], content.lines));
  const second = content.lines.next();
  if (second.done) return openDocument(first.value, first.text);
  return { kind: "histories", histories: requests(chain([first, second.value], content.lines)) };
}

/** Puts back what was taken from an iterator. It is no generator, since every line of the file would pass through that. */
function chain<T>(first: readonly T[], then: Generator<T>): Iterable<T> {
  let given = 0;
  const iterator: Iterator<T> = {
    next: () => (given < first.length ? { done: false, value: first[given++]! } : then.next()),
    return: () => then.return(undefined),
  };
  return { [Symbol.iterator]: () => iterator };
}
