import type { Toolpact } from "../container/create-toolpact";
import type { History } from "../history/history";
import { readHistory } from "../history/read-history";
import type { HistoryChoices } from "../history/stored-history";
import { deferredMessages, removedParts, rewriteOf, writeList, type EntryAt } from "../history/write-history";
import type { TornLine } from "../history/view";
import { encoded } from "../io/encoding";
import { batched } from "../io/replace-file";
import { decodeExactly, encodeExactly } from "../io/stray-bytes";
import { TextSource } from "../io/text-source";
import { obtain, type JsonObject } from "../json/record";
import { parseSpelt, writeSpelt } from "../json/spelling";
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
  let tornLines: readonly TornLine[] = [];

  function write(history: History, stored: FileHistory): TakenOut & Pick<FileRepair, "bytes"> {
    if (!stored.document) return writeLines(source, history, stored);
    const { text, ...takenOut } = writeDocument(source, history, stored);
    const { line } = stored.document;
    if (line === undefined) return { ...takenOut, bytes: [encodeExactly(text)] };
    mendedRequests.set(line, encodeExactly(text));
    return { ...takenOut, bytes: repeatable(() => withLines(source, mendedRequests)) };
  }

  for (const stored of openHistories(source, toolpact, choices)) {
    const history = readHistory(stored);
    const { changes, remaining } = mendFaults(history, stored);
    repair.format ||= stored.format.name;
    repair.changes = repair.changes.concat(changes);
    repair.remaining = repair.remaining.concat(remaining);
    if (changes.length === 0) continue;
    if (!stored.document) tornLines = stored.lines!.tornLines;
    const written = write(history, stored);
    repair.deferred = repair.deferred.concat(written.deferred);
    repair.leftOut = repair.leftOut.concat(written.leftOut);
    repair.bytes = repeatable(() => encoded(written.bytes, source.encoding));
  }
  if (repair.changes.length > 0) source.requireWholeCharacters();
  const { changes, remaining } = encodingReport(source, tornLines);
  return { ...repair, changes: repair.changes.concat(changes), remaining: repair.remaining.concat(remaining) };
}

function* withLines(source: TextSource, replaced: Map<number, Buffer>): Generator<Buffer> {
  for (const { number, bytes } of source.lines()) yield replaced.get(number) ?? bytes;
}

function takenOutOf(history: History, stored: FileHistory, entryAt: EntryAt): TakenOut {
  const fragments = (stored.lines?.tornLines ?? []).map(({ fragment }) => fragment).filter(Boolean);
  const parts = removedParts(history, entryAt).map((part) => writeSpelt(part));
  // The report gets plain values, without the marks that stand for stray bytes and long numbers.
  const deferred = deferredMessages(history, entryAt).map((message): unknown =>
    JSON.parse(encodeExactly(writeSpelt(message)).toString()),
  );
  return { deferred, leftOut: [...fragments, ...parts].map(encodeExactly) };
}

/** The document's text as it is stored, with the blank lines around it and the bytes that are not UTF-8. */
function exactText(source: TextSource, { text, line }: NonNullable<FileHistory["document"]>): string {
  if (line === undefined) return Array.from(source.lines(), ({ bytes }) => decodeExactly(bytes)).join("");
  const bytes = source.linesNotUtf8.get(line);
  return bytes ? decodeExactly(bytes) : text;
}

function writeDocument(source: TextSource, history: History, stored: FileHistory): TakenOut & { text: string } {
  const { field } = stored.document!;
  const text = exactText(source, stored.document!);
  const document = parseSpelt(text.trim()) as JsonObject;
  const list = (field === undefined ? document : document[field]) as unknown[];
  // In a list of a transcript's raw lines, the entries are those that were read from the strings.
  const entries =
    stored.lines?.lineOf.map((line, index) =>
      typeof list[line - 1] === "string" ? stored.list![index] : list[line - 1],
    ) ?? list;
  const { messages } = writeList(history, entries);
  const json = writeSpelt(field === undefined ? messages : { ...document, [field]: messages }, document);
  return {
    ...takenOutOf(history, stored, (index) => entries[index] as JsonObject),
    text: text.slice(0, text.length - text.trimStart().length) + json + text.slice(text.trimEnd().length),
  };
}

function writeLines(source: TextSource, history: History, stored: FileHistory): TakenOut & Pick<FileRepair, "bytes"> {
  const { lineOf, tornLines } = stored.lines!;
  const torn = new Map(tornLines.map((one) => [one.line, one]));
  const rewrite = rewriteOf(history);
  const needed = rewrite.needed();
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
      const entryTexts = () =>
        isTorn ? (torn.get(number)?.entries ?? []) : [decodeExactly(bytes).replace(/\r?\n$/, "")];
      yield { number, bytes, first, count: index - first, isTorn, entryTexts };
    }
  }

  const texts = new Map<number, string>();
  // A torn line was read with its stray bytes replaced, as after a cut in mid-character, so it is saved as it was.
  const misread: Buffer[] = [];
  for (const { number, bytes, first, count, isTorn, entryTexts } of lines()) {
    if (first === 0 && bytes.at(-2) === 0x0d) newline = "\r\n";
    if (isTorn && source.linesNotUtf8.has(number)) misread.push(Buffer.from(bytes));
    if (count > 1 || (count === 1 && needed.has(first)))
      entryTexts().forEach((text, offset) => texts.set(first + offset, text));
  }
  const entries = new Map<number, JsonObject>();
  const entryAt = (index: number) => obtain(entries, index, () => parseSpelt(texts.get(index)!.trim()) as JsonObject);
  const outputs = rewrite.render(entryAt);

  function* bytes(): Generator<Buffer> {
    for (const { bytes, first, count, isTorn, entryTexts } of lines()) {
      if (!isTorn && (count === 0 || !outputs.has(first))) {
        yield bytes;
        continue;
      }
      for (const [offset, ownText] of entryTexts().entries()) {
        const index = first + offset;
        for (const output of outputs.get(index) ?? [index]) {
          const text =
            typeof output === "number" ? (texts.get(output) ?? ownText) : writeSpelt(output, entries.get(index));
          yield encodeExactly(text + newline);
        }
      }
    }
  }
  const { deferred, leftOut } = takenOutOf(history, stored, entryAt);
  return { deferred, leftOut: leftOut.concat(misread), bytes: repeatable(bytes) };
}
