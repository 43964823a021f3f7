import { isRecord } from "../../json/record";
import { InputError } from "../../text/input-error";
import { formatShownBy, plainFormat } from "../detect";
import { isHookEvent } from "../hook-log";
import type { JsonRecord } from "../../io/json-lines";
import { bodyMessages, readJsonContent } from "../../io/json-records";
import { TOO_DEEP } from "../../json/limits";
import type { TextSource } from "../../io/text-source";
import type { Format } from "./format";
import { unglue } from "./glued-lines";
import { HistoryReader } from "./history-reader";
import type { Opened, OpenedList } from "./opened";
import { screen } from "./plain-rounds";
import type { TornLine } from "./view";

/** A file that is one JSON document, or JSON lines with the line of each entry. */
export type OpenedFile = (OpenedList & { text: string }) | (Opened & { lineOf: readonly number[] });

/** An input that may be sound, but is no history. */
export class NotAHistory extends InputError {}

const MOST_UNDECIDED = 1000;
const HOOK_LOG = "a log of events, which has no history to check. `toolpact pairs` reads it.";
const UNKNOWN = "not a Claude Code transcript, a pi session, or a list of Anthropic or OpenAI messages";

/** Reads a list of messages or entries. A string in it is taken for a raw line of a file. */
export function openList(list: readonly unknown[], name: string, forced?: Format): OpenedList {
  let shown = forced;
  for (let index = 0; !shown && index < list.length; index++) shown = formatShownBy(list[index]);
  const format = shown ?? plainFormat(list);
  if (!format) throw new NotAHistory(name, isRecord(list[0]) && isHookEvent(list[0]) ? HOOK_LOG : UNKNOWN);
  const screened = screen(list, format);
  const reader = new HistoryReader(format, screened?.ids);
  if (screened || !format.tree || !list.some((entry) => typeof entry === "string")) {
    for (const index of screened?.indexes ?? list.keys()) reader.add(list[index], index);
    return { history: reader.finish(), entries: list, placeOf: (index) => `messages[${index}]` };
  }
  const records = list.map((value, index) =>
    typeof value === "string"
      ? { line: index + 1, value: undefined, fault: { problem: "", text: value } }
      : { line: index + 1, value },
  );
  const entries: unknown[] = [];
  const { lineOf, torn } = readRecords(records, name, (entry) => (reader.add(entry), entries.push(entry)));
  return { history: reader.finish(torn), entries, placeOf: (index) => `line ${lineOf[index]}` };
}

/** Reads a file. JSON lines are streamed. */
export function openFile(source: TextSource, forced?: Format): OpenedFile {
  const content = readJsonContent(source);
  if ("document" in content) {
    const list = bodyMessages(content.document) ?? content.document;
    if (!Array.isArray(list)) throw new NotAHistory(source.name, UNKNOWN);
    return { ...openList(list, source.name, forced), text: content.text };
  }
  let reader = forced && new HistoryReader(forced);
  // Entries wait only until one of them shows the format.
  const waiting: unknown[] = [];
  const drain = (format: Format | undefined) => {
    reader ??= format && new HistoryReader(format);
    if (reader) for (const entry of waiting.splice(0)) reader.add(entry);
  };
  const { lineOf, torn } = readRecords(content.records, source.name, (entry) => {
    // pi's log of events starts with the same header as its session file.
    if ((reader?.count ?? 0) < 2 && isRecord(entry) && isHookEvent(entry)) throw new NotAHistory(source.name, HOOK_LOG);
    if (waiting.push(entry) > MOST_UNDECIDED && !plainFormat(waiting.slice(-1)))
      throw new NotAHistory(source.name, UNKNOWN);
    drain(reader?.format ?? formatShownBy(entry));
  });
  if (waiting.length > 0) drain(plainFormat(waiting));
  if (!reader) throw new NotAHistory(source.name, UNKNOWN);
  return { history: reader.finish(torn), lineOf, placeOf: (index) => `line ${lineOf[index]}` };
}

/** Gives `add` each entry, those of glued lines too. Returns the line of each, and the lines that did not parse. */
function readRecords(
  records: Iterable<JsonRecord>,
  name: string,
  add: (entry: unknown) => void,
): { lineOf: number[]; torn: TornLine[] } {
  const lineOf: number[] = [];
  const torn: TornLine[] = [];
  for (const { line, value, fault } of records) {
    if (torn.length > 0) torn.at(-1)!.isLast = false;
    if (fault?.problem === TOO_DEEP) throw new InputError(name, `line ${line}: ${TOO_DEEP}`);
    const unglued = fault && unglue(fault.text);
    for (const entry of unglued ? unglued.entries.map((text) => JSON.parse(text) as unknown) : [value]) {
      add(entry);
      lineOf.push(line);
    }
    if (unglued && (unglued.entries.length !== 1 || unglued.fragment !== "")) {
      torn.push({ line, recovered: unglued.entries.length, fragment: unglued.fragment, isLast: true });
    }
  }
  return { lineOf, torn };
}
