import { InputError } from "../text/input-error";

/** A file that is empty, binary, or text that is not JSON. */
export class NotJson extends InputError {}

/** How a file's text is stored. */
export interface Encoding {
  name: "utf-8" | "utf-16le" | "utf-16be";
  /** The length of its byte order mark; 0 if it has none. */
  bomBytes: number;
}

/** The encoding that a file's byte order mark shows. With no mark it is UTF-8. */
export function encodingOf(start: Buffer, source: string): Encoding {
  const [a, b, c, d] = start;
  if (a === 0xef && b === 0xbb && c === 0xbf) return { name: "utf-8", bomBytes: 3 };
  if (a === 0xff && b === 0xfe && (c || d || start.length === 2)) return { name: "utf-16le", bomBytes: 2 };
  if (a === 0xfe && b === 0xff) return { name: "utf-16be", bomBytes: 2 };
  if (a === 0x1f && b === 0x8b) throw new NotJson(source, "the file is compressed with gzip. Unpack it first.");
  // A crash can leave NULs inside a log, so only a file that does not start as JSON is judged by them.
  const head = start.subarray(0, 1024);
  if (head.includes(0) && !/^\s*[[{]\s*["[{]/.test(head.toString("latin1")))
    throw new NotJson(source, "the file is binary, or UTF-16 with no byte order mark. Save it as UTF-8.");
  return { name: "utf-8", bomBytes: 0 };
}

/** Chunks of UTF-8 in a file's own encoding, after its byte order mark. */
export function* encoded(chunks: Iterable<Buffer>, { name, bomBytes }: Encoding): Generator<Buffer> {
  function encode(utf8: Buffer): Buffer {
    if (name === "utf-8") return utf8;
    const bytes = Buffer.from(utf8.toString(), "utf16le");
    return name === "utf-16be" ? bytes.swap16() : bytes;
  }
  if (bomBytes > 0) yield encode(Buffer.from("\ufeff"));
  for (const chunk of chunks) yield encode(chunk);
}
