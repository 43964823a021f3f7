import type { Format } from "../formats/history/format";
import { unglue } from "../formats/history/glued-lines";
import { openFile } from "../formats/history/open-history";
import type { Opened, OpenedList } from "../formats/history/opened";
import { deferredMessages, rewriteOf, writeList } from "../formats/history/write-history";
import { bodyMessages } from "../io/json-records";
import { encode, type TextSource } from "../io/text-source";
import { parseExactly, stringifyExactly } from "../json/exact-numbers";
import { obtain, type JsonObject } from "../json/record";
import { mendFaults, type Change, type Finding } from "./run-rules";

/** A file's repair, before it is written. */
export interface FileRepair {
  format: string;
  changes: Change[];
  remaining: Finding[];
  deferred: unknown[];
  /** The repaired file, in the original's encoding. A chunk is valid only until the next is taken. */
  bytes: Iterable<Buffer>;
}

type Written = Pick<FileRepair, "deferred" | "bytes">;

/** Reads and mends a file. JSON lines are read again to be written, so that they are never all in memory. */
export function repairFile(source: TextSource, forced?: Format): FileRepair {
  const opened = openFile(source, forced);
  const torn = new Set([...opened.history.tornLines].map(({ line }) => line));
  const { changes, remaining } = mendFaults(opened);
  const report = { format: opened.history.format.name, changes, remaining };
  if (changes.length === 0) return { ...report, deferred: [], bytes: source.rawChunks() };
  const { deferred, bytes } = "text" in opened ? writeDocument(opened) : writeLines(source, opened, torn);
  return { ...report, deferred, bytes: encoded(source, bytes) };
}

function* encoded({ encoding }: TextSource, chunks: Iterable<Buffer>): Generator<Buffer> {
  if (encoding.bom) yield encode(Buffer.from("\ufeff"), encoding);
  for (const chunk of chunks) yield encode(chunk, encoding);
}

/** With the original's indentation and line endings. */
function writeDocument(opened: OpenedList & { text: string }): Written {
  const { text } = opened;
  const document = parseExactly(text);
  const list = bodyMessages(document) ?? (document as unknown[]);
  const { messages, deferred } = writeList(
    opened.history,
    list.some((entry) => typeof entry === "string") ? opened.entries : list,
  );
  const json = stringifyExactly(
    Array.isArray(document) ? messages : { ...(document as JsonObject), messages },
    /\n([ \t]+)\S/.exec(text)?.[1],
  );
  return {
    deferred,
    bytes: [
      Buffer.from(json.replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n") + text.slice(text.trimEnd().length)),
    ],
  };
}

function writeLines(
  source: TextSource,
  { history, lineOf }: Opened & { lineOf: readonly number[] },
  torn: Set<number>,
): Written {
  const rewrite = rewriteOf(history);
  const needed = rewrite.needed();
  let newline = "\n";

  /** Each line, with the indexes of the entries that it holds. */
  function* lines() {
    let index = 0;
    for (const { number, bytes } of source.lines()) {
      const first = index;
      while (lineOf[index] === number) index++;
      yield { bytes, first, count: index - first, isTorn: torn.has(number) };
    }
  }
  const textsOf = (bytes: Buffer, isTorn: boolean) =>
    isTorn ? unglue(bytes.toString()).entries : [bytes.toString().replace(/\r?\n$/, "")];

  const texts = new Map<number, string>();
  for (const { bytes, first, count, isTorn } of lines()) {
    if (first === 0 && bytes.at(-2) === 0x0d) newline = "\r\n";
    if (count > 1 || (count === 1 && needed.has(first)))
      textsOf(bytes, isTorn).forEach((text, offset) => texts.set(first + offset, text));
  }
  const entries = new Map<number, JsonObject>();
  const entryAt = (index: number) => obtain(entries, index, () => parseExactly(texts.get(index)!.trim()) as JsonObject);
  const outputs = rewrite.render(entryAt);

  function* bytes(): Generator<Buffer> {
    for (const { bytes, first, count, isTorn } of lines()) {
      if (!isTorn && (count === 0 || !outputs.has(first))) {
        yield bytes;
        continue;
      }
      for (const [offset, own] of textsOf(bytes, isTorn).entries()) {
        for (const one of outputs.get(first + offset) ?? [first + offset]) {
          yield Buffer.from(
            (typeof one !== "number" ? stringifyExactly(one) : one === first + offset ? own : texts.get(one)) + newline,
          );
        }
      }
    }
  }
  return { deferred: deferredMessages(history, entryAt), bytes: bytes() };
}
