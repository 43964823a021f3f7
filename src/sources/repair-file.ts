import type { Toolpact } from "../container/create-toolpact";
import { listIn } from "../history/body-list";
import { withMended } from "../history/embedded-histories";
import { storedAt } from "../history/entry-parts";
import type { History } from "../history/history";
import { readHistory } from "../history/read-history";
import { addedRecords, writeStored } from "../history/replayed-log";
import type { HistoryChoices } from "../history/stored-history";
import {
  deferredMessages,
  removedParts,
  rewriteOf,
  writeList,
  type EntryAt,
  type Output,
} from "../history/write-history";
import { encoded } from "../io/encoding";
import { batched } from "../io/write-output";
import { TextSource } from "../io/text-source";
import { obtain, type JsonObject } from "../json/record";
import { parseKeepingFormat, writeKeepingFormat } from "../json/spelling";
import { readBack } from "../repair/read-back";
import { findFaults, mendFaults, type Change, type Finding } from "../repair/run-rules";
import { encodingFindings, encodingReport } from "./encoding-findings";
import { openHistories } from "./open-histories";
import type { FileHistory } from "./open-source";

/** A file's repair, before it is written. */
export interface FileRepair {
  format: string;
  changes: Change[];
  remaining: Finding[];
  deferred: unknown[];
  /** What the repaired file no longer has: fragments of lines, and parts that a mend took out. */
  leftOut: Buffer[];
  /** The repaired file, in the original's encoding. A chunk is valid only until the next is taken. */
  bytes: Iterable<Buffer>;
}

/** What one history's entries give beside the file. */
type TakenOut = Pick<FileRepair, "deferred" | "leftOut">;

/** One history as it is written. `rewritten` are the lines that were not UTF-8, and could not be copied as bytes. */
type Written = TakenOut & Pick<FileRepair, "bytes"> & { rewritten: number[] };

/** A repair's bytes, read as the file that they would be. */
class RepairedSource extends TextSource {
  constructor(
    private readonly bytes: Iterable<Buffer>,
    name: string,
  ) {
    super(name);
  }

  override *rawChunks(): Generator<Buffer> {
    for (const chunk of batched(this.bytes)) if (chunk.length > 0) yield chunk;
  }
}

/**
 * Reads and mends a file, and checks the mended bytes before anyone can write them. If they fail, the repair changes
 * nothing. JSON lines are read again each time, so that they are never all in memory.
 */
export function repairFile(source: TextSource, toolpact: Toolpact, choices: HistoryChoices = {}): FileRepair {
  const repair = mendFile(source, toolpact, choices);
  if (repair.changes.length === 0) return repair;
  const asCheck = { format: choices.format, target: choices.target };
  const repaired = new RepairedSource(repair.bytes, source.name);
  const failure = readBack(() => findingsIn(repaired, toolpact, asCheck), repair.remaining);
  if (!failure) return repair;
  const remaining = [...findingsIn(source, toolpact, asCheck), failure];
  return { ...repair, changes: [], remaining, deferred: [], leftOut: [], bytes: repeatable(() => source.rawChunks()) };
}

function findingsIn(source: TextSource, toolpact: Toolpact, choices: HistoryChoices): Finding[] {
  const found = Array.from(openHistories(source, toolpact, choices), (one) => findFaults(readHistory(one), one));
  return [...found.flat(), ...encodingFindings(source)];
}

/** Chunks that are made afresh for each reading. */
function repeatable(generate: () => Generator<Buffer>): Iterable<Buffer> {
  return { [Symbol.iterator]: generate };
}

function mendFile(source: TextSource, toolpact: Toolpact, choices: HistoryChoices): FileRepair {
  const bytes = repeatable(() => source.rawChunks());
  const repair: FileRepair = { format: "", changes: [], remaining: [], deferred: [], leftOut: [], bytes };
  const mendedRequests = new Map<number, Buffer>();
  const rewritten = new Set<number>();
  let lastMended: FileHistory["document"];

  function write(history: History, stored: FileHistory): Written {
    if (!stored.document) return writeLines(source, history, stored);
    const { line } = stored.document;
    // A document that embeds subagents' histories is mended once for each.
    const document = lastMended && lastMended.line === line ? lastMended : stored.document;
    const { text, ...takenOut } = writeDocument(history, { ...stored, document });
    lastMended = { ...document, text };
    if (line === undefined) return { ...takenOut, ...keepingLines(source, text) };
    mendedRequests.set(line, Buffer.from(text));
    const bytes = repeatable(() => withLines(source, mendedRequests));
    return { ...takenOut, bytes, rewritten: source.linesNotUtf8.has(line) ? [line] : [] };
  }

  for (const stored of openHistories(source, toolpact, choices)) {
    const history = readHistory(stored);
    const { changes, remaining } = mendFaults(history, stored);
    repair.format ||= stored.format.name;
    repair.changes = repair.changes.concat(changes);
    repair.remaining = repair.remaining.concat(remaining);
    if (changes.length === 0) continue;
    const written = write(history, stored);
    for (const line of written.rewritten) rewritten.add(line);
    repair.deferred = repair.deferred.concat(written.deferred);
    repair.leftOut = repair.leftOut.concat(written.leftOut);
    repair.bytes = repeatable(() => encoded(written.bytes, source.encoding));
  }
  if (repair.changes.length > 0) source.requireWholeCharacters();
  const { changes, remaining } = encodingReport(source, rewritten);
  for (const line of rewritten) repair.leftOut.push(source.linesNotUtf8.get(line)!);
  return { ...repair, changes: repair.changes.concat(changes), remaining: repair.remaining.concat(remaining) };
}

function* withLines(source: TextSource, replaced: Map<number, Buffer>): Generator<Buffer> {
  for (const { number, bytes } of source.lines()) yield replaced.get(number) ?? bytes;
}

function takenOutOf(history: History, stored: FileHistory, recordAt: EntryAt): TakenOut {
  // The parts of a log are in the entries that it came to, and not in its records.
  const entryAt: EntryAt = stored.log ? (index) => stored.list![index] as JsonObject : recordAt;
  const fragments = (stored.lines?.tornLines ?? []).map(({ fragment }) => fragment).filter(Boolean);
  const parts = removedParts(history, entryAt).map((part) => writeKeepingFormat(part));
  return {
    deferred: deferredMessages(history, entryAt),
    leftOut: [...fragments, ...parts].map((text) => Buffer.from(text)),
  };
}

/** A document's new text as bytes. A line that was not UTF-8, and reads as it did, is copied from the file. */
function keepingLines(source: TextSource, text: string): Pick<Written, "bytes" | "rewritten"> {
  if (source.linesNotUtf8.size === 0) return { bytes: [Buffer.from(text)], rewritten: [] };
  const lines = text.split(/(?<=\n)/);
  const places = new Map<string, number[]>();
  for (const [index, line] of lines.entries()) obtain(places, line, () => []).push(index);
  const numbers = new Map<string, number[]>();
  for (const line of source.lines()) obtain(numbers, line.text(), () => []).push(line.number);

  const bytes: Buffer[] = lines.map((line) => Buffer.from(line));
  const rewritten = new Set(source.linesNotUtf8.keys());
  for (const [line, alike] of numbers) {
    // Lines with different bytes may read the same, and are then told apart by their order.
    const indexes = places.get(line);
    if (indexes?.length !== alike.length) continue;
    for (const [nth, number] of alike.entries()) {
      if (rewritten.delete(number)) bytes[indexes[nth]!] = source.linesNotUtf8.get(number)!;
    }
  }
  return { bytes, rewritten: [...rewritten] };
}

function writeDocument(history: History, stored: FileHistory): TakenOut & { text: string } {
  const { field, text } = stored.document!;
  const document = parseKeepingFormat(text.trim()) as JsonObject;
  const list = (
    field === undefined ? document : listIn(storedAt(document, stored.subagent?.path ?? []), field)
  ) as unknown[];
  // In a list of a transcript's raw lines, the entries are those that were read from the strings.
  const entries =
    stored.lines?.lineOf.map((line, index) =>
      typeof list[line - 1] === "string" ? stored.list![index] : list[line - 1],
    ) ?? list;
  const { messages } = stored.log ? writeStored(history, stored) : writeList(history, entries);
  const json = writeKeepingFormat(
    field === undefined ? messages : withMended(document, field, stored, messages),
    document,
  );
  return {
    ...takenOutOf(history, stored, (index) => entries[index] as JsonObject),
    text: text.slice(0, text.length - text.trimStart().length) + json + text.slice(text.trimEnd().length),
  };
}

function writeLines(source: TextSource, history: History, stored: FileHistory): Written {
  const { lineOf, tornLines } = stored.lines!;
  const torn = new Map(tornLines.map((one) => [one.line, one]));
  // A log of edits keeps its records, and gets more at its end.
  const rewrite = stored.log ? undefined : rewriteOf(history);
  const added = stored.log ? addedRecords(history, stored) : [];
  const needed = rewrite?.needed() ?? new Set();
  let newline = "\n";

  /** Each line, with the indexes of the entries that start in it. */
  function* lines() {
    let index = 0;
    let lastTorn = 0;
    for (const { number, bytes } of source.lines()) {
      const first = index;
      while (lineOf[index] === number) index++;
      lastTorn = torn.get(number)?.lastLine ?? lastTorn;
      const isTorn = number <= lastTorn;
      const entryTexts = () => (isTorn ? (torn.get(number)?.entries ?? []) : [bytes.toString().replace(/\r?\n$/, "")]);
      yield { number, bytes, first, count: index - first, isTorn, entryTexts };
    }
  }

  const texts = new Map<number, string>();
  /** The line of each whole entry that is not UTF-8, by its index. */
  const notUtf8 = new Map<number, number>();
  const rewritten = new Set<number>();
  for (const { number, bytes, first, count, isTorn, entryTexts } of lines()) {
    if (first === 0 && bytes.at(-2) === 0x0d) newline = "\r\n";
    if (source.linesNotUtf8.has(number)) {
      if (isTorn) rewritten.add(number);
      else if (count === 1) notUtf8.set(first, number);
    }
    if (count > 1 || (count === 1 && needed.has(first)))
      entryTexts().forEach((text, offset) => texts.set(first + offset, text));
  }
  const entries = new Map<number, JsonObject>();
  const entryAt = (index: number) =>
    obtain(entries, index, () => parseKeepingFormat(texts.get(index)!.trim()) as JsonObject);
  const outputs = rewrite?.render(entryAt) ?? new Map<number, Output[]>();
  const copied = new Set([...outputs.values()].flat());
  for (const [index, line] of notUtf8) if (outputs.has(index) && !copied.has(index)) rewritten.add(line);

  /** An entry that is only moved or passed on keeps its bytes. Latin-1 gives each byte back as it was. */
  function copyOf(index: number, ownText: string): Buffer {
    const stored = source.linesNotUtf8.get(notUtf8.get(index) ?? 0);
    if (!stored) return Buffer.from((texts.get(index) ?? ownText) + newline);
    return Buffer.from(stored.toString("latin1").replace(/\r?\n$/, "") + newline, "latin1");
  }

  function* bytes(): Generator<Buffer> {
    for (const { bytes, first, count, isTorn, entryTexts } of lines()) {
      if (!isTorn && (count === 0 || !outputs.has(first))) {
        yield bytes;
        if (added.length > 0 && bytes.length > 0 && bytes.at(-1) !== 0x0a) yield Buffer.from(newline);
        continue;
      }
      for (const [offset, ownText] of entryTexts().entries()) {
        const index = first + offset;
        for (const output of outputs.get(index) ?? [index]) {
          if (typeof output === "number") yield copyOf(output, ownText);
          else yield Buffer.from(writeKeepingFormat(output, entries.get(index)) + newline);
        }
      }
    }
    for (const record of added) yield Buffer.from(writeKeepingFormat(record) + newline);
  }
  return { ...takenOutOf(history, stored, entryAt), rewritten: [...rewritten], bytes: repeatable(bytes) };
}
