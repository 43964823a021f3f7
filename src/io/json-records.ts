import { isRecord } from "../json/record";
import { InputError } from "../text/input-error";
import type { TakesDraft } from "./draft";
import { unglue } from "../formats/history/glued-lines";
import { parseDocument } from "./json-document";
import { JsonLines, parseLine, type JsonRecord } from "./json-lines";
import { MAX_BYTES, TOO_LARGE } from "../json/limits";
import { linesIn, type TextSource } from "./text-source";

/** A file's content: a stream of lines, or one document, which is an array or spans several lines. */
export type JsonContent = { records: Iterable<JsonRecord> } | { document: unknown; text: string };

/** Tells JSON lines from one JSON document by the first lines, so that JSON lines are never held in memory. */
export function readJsonContent(source: TextSource, takesDraft?: TakesDraft): JsonContent {
  const parser = new JsonLines(takesDraft);
  const head: Buffer[] = [];
  let [headLines, headBytes] = [0, 0];
  const blocks = source.blocks(() => Math.max(headLines, parser.count));
  const lines = (function* () {
    for (let next; !(next = blocks.next()).done;) {
      if ((headBytes += next.value.length) > MAX_BYTES)
        throw new InputError(source.name, `${TOO_LARGE} for one JSON document. Save it as JSON lines.`);
      head.push(Buffer.from(next.value));
      for (const bytes of linesIn(head.at(-1)!)) yield { number: ++headLines, bytes };
    }
  })();
  const asLines = () => ({ records: parser.read(concat(head, blocks)) });

  const seen: JsonRecord[] = [];
  for (let line; seen.length < 3 && (line = lines.next().value);) {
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
  while (!lines.next().done);
  const text = Buffer.concat(head).toString();
  return { document: parseDocument(text, source.name), text };
}

/** Reads a source that can only be JSON lines. */
export function readJsonLines(source: TextSource): Iterable<JsonRecord> {
  const parser = new JsonLines();
  return parser.read(source.blocks(() => parser.count));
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
