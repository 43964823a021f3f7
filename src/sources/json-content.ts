import { unglue } from "../history/glued-lines";
import { opensIndented, startsNextObject } from "../history/line-entries";
import { parseDocument } from "../io/json-document";
import { NotJson } from "../io/encoding";
import type { Line, TextSource } from "../io/text-source";
import { parseExactly } from "../json/exact-numbers";
import { parseLine, type JsonLine } from "../json/json-line";
import { MAX_BYTES, TOO_LARGE } from "../json/limits";
import { isRecord, type JsonObject } from "../json/record";
import { InputError } from "../text/input-error";

/** A file's content: a stream of lines, or one document, which is an array or spans several lines. */
export type JsonContent = { lines: Generator<JsonLine> } | { document: unknown; text: string };

/** This many lines decide what a file is. */
const TELLING_LINES = 3;

/** Tells JSON lines from one JSON document by the first lines, so that JSON lines are never held in memory. */
export function readJsonContent(source: TextSource, isEntry: (value: JsonObject) => boolean): JsonContent {
  const rest = source.lines();
  const texts: string[] = [];
  const head: JsonLine[] = [];
  let size = 0;

  const hasEntry = (text: string) => unglue(text, isEntry).some(({ value }) => isEntry(value));

  function take(): Line | undefined {
    const { value, done } = rest.next();
    if (done) return undefined;
    size += value.bytes.length;
    if (size > MAX_BYTES)
      throw new InputError(source.name, `${TOO_LARGE} for one JSON document. Save it as JSON lines.`);
    texts.push(value.text());
    return value;
  }

  function* lines(): Generator<JsonLine> {
    for (const [index, text] of texts.entries()) {
      const parsed = parseLine(index + 1, text);
      if (parsed) yield parsed;
    }
    for (const line of rest) {
      const parsed = parseLine(line.number, line.text());
      if (parsed) yield parsed;
    }
  }

  while (head.length < TELLING_LINES && take()) {
    const parsed = parseLine(texts.length, texts.at(-1)!);
    if (!parsed) continue;
    head.push(parsed);
    if (/^\s*(\[|\{\s*$)/.test(head[0]!.text)) break;
    // A log's first line may be torn. Inside a document, an object on a line of its own is indented.
    const startsLine = parsed.text.startsWith("{");
    const mayBeListItem = head.length > 1 && /(,|\]|\]\s*\})$/.test(parsed.text.trimEnd());
    const holdsEntry = parsed.fault ? !mayBeListItem && hasEntry(parsed.text) : isRecord(parsed.value);
    if (holdsEntry && (startsLine || (head.length === 1 && !parsed.fault))) return { lines: lines() };
  }
  const [first] = head;
  if (!first) throw new NotJson(source.name, "the file is empty");
  if (first.fault && !/^\s*[[{]/.test(first.text))
    throw new NotJson(source.name, `line ${first.line}: not JSON or JSON lines`);
  let previous = texts.at(-1)!;
  while (take()) {
    const current = texts.at(-1)!;
    if (opensIndented(first.text) && startsNextObject(previous, current)) return { lines: lines() };
    if (current.trim() !== "") previous = current;
  }
  const text = texts.join("");
  // A history that is cut off must be heard of, even in a folder; settings with comments in them need not be.
  const Failure = /"(role|step_id|tool_?(call|use)_?id)"\s*:/i.test(text) ? InputError : NotJson;
  return { document: parseExactly(text, parseDocument(text, source.name, Failure)), text };
}
