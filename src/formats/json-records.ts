import { isRecord } from "../json/record";
import { InputError } from "../text/input-error";
import { unglue } from "./history/glued-lines";
import { parseDocument } from "./json-document";
import { isTooDeep, MAX_BYTES, MAX_DEPTH, TOO_DEEP, TOO_LARGE } from "./limits";
import type { Line, TextSource } from "./text-source";

/** One line of a JSON-lines file. */
export interface JsonRecord {
  line: number;
  /** Undefined if the line does not parse. */
  value: unknown;
  /** Why it does not parse, and its text. */
  fault?: { problem: string; text: string };
}

/** A file's content: a stream of lines, or one document, which is an array or spans several lines. */
export type JsonContent = { records: Iterable<JsonRecord> } | { document: unknown; text: string };

/** Parses each line that is not blank, and reads on after one that does not parse. */
export function* readJsonLines(lines: Iterable<Line>): Generator<JsonRecord> {
  for (const { number, bytes } of lines) {
    const record = parseLine(number, bytes.toString());
    if (record) yield record;
  }
}

/** Tells JSON lines from one JSON document by the first lines, so that JSON lines are never held in memory. */
export function readJsonContent(source: TextSource): JsonContent {
  const lines = source.lines();
  const head: Line[] = [];
  const seen: JsonRecord[] = [];
  let size = 0;
  const take = () => {
    const next = lines.next();
    if (next.done) return undefined;
    if ((size += next.value.bytes.length) > MAX_BYTES)
      throw new InputError(source.name, `${TOO_LARGE} for one JSON document. Save it as JSON lines.`);
    head.push({ number: next.value.number, bytes: Buffer.from(next.value.bytes) });
    return head.at(-1);
  };
  const asLines = () => ({ records: readJsonLines(concat(head, lines)) });

  for (let line; seen.length < 3 && (line = take());) {
    const record = parseLine(line.number, line.bytes.toString());
    if (!record) continue;
    seen.push(record);
    const opensDocument = /^\s*(\[|\{\s*$)/.test(seen[0]!.fault?.text ?? "") || Array.isArray(seen[0]!.value);
    if (opensDocument || (seen.length === 1 && bodyMessages(record.value))) break;
    if (record.fault && unglue(record.fault.text).entries.length > 0 && line.bytes[0] === 0x7b) return asLines();
    // A log's first line may be torn. Inside a document, an object on a line of its own is indented.
    if (isRecord(record.value) && (seen.length === 1 || line.bytes[0] === 0x7b)) return asLines();
  }
  if (seen.length === 0) throw new InputError(source.name, "the file is empty");
  if (!/^\s*[[{]/.test(seen[0]!.fault?.text ?? "["))
    throw new InputError(source.name, `line ${seen[0]!.line}: not JSON or JSON lines`);
  while (take());
  const text = Buffer.concat(head.map((line) => line.bytes)).toString();
  return { document: parseDocument(text, source.name), text };
}

/** A file's records. The items of an array are numbered from 1, as lines are. */
export function recordsOf(content: JsonContent): Iterable<JsonRecord> {
  if ("records" in content) return content.records;
  const items: unknown[] =
    bodyMessages(content.document) ?? (Array.isArray(content.document) ? content.document : [content.document]);
  return items.map((value, index) => ({ line: index + 1, value }));
}

/** The messages of a request body. */
export function bodyMessages(value: unknown): unknown[] | undefined {
  return isRecord(value) && Array.isArray(value.messages) ? value.messages : undefined;
}

function* concat<T>(first: Iterable<T>, then: Iterable<T>): Generator<T> {
  yield* first;
  yield* then;
}

function parseLine(line: number, text: string): JsonRecord | undefined {
  try {
    const value: unknown = JSON.parse(text);
    const tooDeep = text.length > 2 * MAX_DEPTH && isTooDeep(value);
    return tooDeep ? { line, value: undefined, fault: { problem: TOO_DEEP, text } } : { line, value };
  } catch {
    if (text.trim() === "") return undefined;
    // Files that were joined with `cat` have a BOM at the start of a later line.
    if (text.startsWith("\ufeff")) return parseLine(line, text.slice(1));
    return { line, value: undefined, fault: { problem: "not valid JSON", text } };
  }
}
