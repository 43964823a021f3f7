import type { Toolpact } from "../container/create-toolpact";
import type { History } from "../history/history";
import { readHistory } from "../history/read-history";
import type { HistoryChoices } from "../history/stored-history";
import { deferredMessages, rewriteOf, writeList } from "../history/write-history";
import { encoded } from "../io/encoding";
import type { TextSource } from "../io/text-source";
import { parseExactly, stringifyExactly } from "../json/exact-numbers";
import { obtain, type JsonObject } from "../json/record";
import { mendFaults, type Change, type Finding } from "../repair/run-rules";
import { openHistories } from "./open-histories";
import type { FileHistory } from "./open-source";

/** A file's repair, before it is written. */
export interface FileRepair {
  format: string;
  changes: Change[];
  remaining: Finding[];
  deferred: unknown[];
  /** The repaired file, in the original's encoding. A chunk is valid only until the next is taken. */
  bytes: Iterable<Buffer>;
}

/** Reads and mends a file. JSON lines are read again to be written, so that they are never all in memory. */
export function repairFile(source: TextSource, toolpact: Toolpact, choices?: HistoryChoices): FileRepair {
  const repair: FileRepair = { format: "", changes: [], remaining: [], deferred: [], bytes: source.rawChunks() };
  const mendedRequests = new Map<number, string>();
  for (const stored of openHistories(source, toolpact, choices)) {
    const history = readHistory(stored);
    const { changes, remaining } = mendFaults(history, stored);
    repair.format ||= stored.format.name;
    repair.changes = repair.changes.concat(changes);
    repair.remaining = repair.remaining.concat(remaining);
    if (changes.length === 0) continue;
    if (!stored.document) {
      const { deferred, bytes } = writeLines(source, history, stored);
      return { ...repair, deferred, bytes: encoded(bytes, source.encoding) };
    }
    const { deferred, text } = writeDocument(history, stored);
    const { line } = stored.document;
    repair.deferred.push(...deferred);
    if (line !== undefined) mendedRequests.set(line, text);
    const bytes = line === undefined ? [Buffer.from(text)] : withLines(source, mendedRequests);
    repair.bytes = encoded(bytes, source.encoding);
  }
  return repair;
}

function* withLines(source: TextSource, replaced: Map<number, string>): Generator<Buffer> {
  for (const { number, bytes } of source.lines())
    yield replaced.has(number) ? Buffer.from(replaced.get(number)!) : bytes;
}

/** With the original's indentation and line endings. */
function writeDocument(history: History, stored: FileHistory): { deferred: unknown[]; text: string } {
  const { text, field } = stored.document!;
  const document = parseExactly(text) as JsonObject;
  const list = (field === undefined ? document : document[field]) as unknown[];
  const { messages, deferred } = writeList(history, stored.lines ? stored.list! : list);
  const indent = /\n([ \t]+)\S/.exec(text)?.[1];
  const json = stringifyExactly(field === undefined ? messages : { ...document, [field]: messages }, indent);
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  return { deferred, text: json.replaceAll("\n", newline) + text.slice(text.trimEnd().length) };
}

function writeLines(source: TextSource, history: History, stored: FileHistory): Pick<FileRepair, "deferred" | "bytes"> {
  const { lineOf, tornLines } = stored.lines!;
  const torn = new Map(tornLines.map(({ line, entries }) => [line, entries]));
  const rewrite = rewriteOf(history);
  const needed = rewrite.needed();
  let newline = "\n";

  /** Each line, with the indexes of the entries that it holds. */
  function* lines() {
    let index = 0;
    for (const { number, bytes } of source.lines()) {
      const first = index;
      while (lineOf[index] === number) index++;
      const entryTexts = () => torn.get(number) ?? [bytes.toString().replace(/\r?\n$/, "")];
      yield { bytes, first, count: index - first, isTorn: torn.has(number), entryTexts };
    }
  }

  const texts = new Map<number, string>();
  for (const { bytes, first, count, entryTexts } of lines()) {
    if (first === 0 && bytes.at(-2) === 0x0d) newline = "\r\n";
    if (count > 1 || (count === 1 && needed.has(first)))
      entryTexts().forEach((text, offset) => texts.set(first + offset, text));
  }
  const entries = new Map<number, JsonObject>();
  const entryAt = (index: number) => obtain(entries, index, () => parseExactly(texts.get(index)!.trim()) as JsonObject);
  const outputs = rewrite.render(entryAt);

  function* bytes(): Generator<Buffer> {
    for (const { bytes, first, count, isTorn, entryTexts } of lines()) {
      if (!isTorn && (count === 0 || !outputs.has(first))) {
        yield bytes;
        continue;
      }
      for (const [offset, ownText] of entryTexts().entries()) {
        for (const output of outputs.get(first + offset) ?? [first + offset]) {
          const text = typeof output === "number" ? (texts.get(output) ?? ownText) : stringifyExactly(output);
          yield Buffer.from(text + newline);
        }
      }
    }
  }
  return { deferred: deferredMessages(history, entryAt), bytes: bytes() };
}
