import { closeSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { causeOf, codeOf } from "../text/cause";
import { InputError } from "../text/input-error";
import { MAX_BYTES, TOO_LARGE } from "../json/limits";

/** Small enough to stay in the processor's cache while it is parsed. */
const CHUNK_BYTES = 256 * 1024;
const LF = 0x0a;

/** How a file's text is stored. */
export interface Encoding {
  name: "utf8" | "utf16le" | "utf16be";
  bom: boolean;
}

/** One line, as UTF-8, with its line ending if it has one. The bytes are valid only until the next line is read. */
export interface Line {
  number: number;
  bytes: Buffer;
}

/** A file, or stdin for `-`, read as a stream of UTF-8, whatever it was saved as. */
export class TextSource {
  /** Known once reading has begun. */
  encoding: Encoding = { name: "utf8", bom: false };

  constructor(
    readonly path: string,
    private readonly onProgress?: (bytes: number) => void,
    /** What messages call it. */
    readonly name = path === "-" ? "stdin" : path,
  ) {}

  /** Each line. */
  *lines(): Generator<Line> {
    let number = 0;
    for (const block of this.blocks(() => number))
      for (const bytes of linesIn(block)) yield { number: ++number, bytes };
  }

  /**
   * Runs of whole lines. A block is valid only until the next is read.
   *
   * @param linesRead - How many lines the blocks so far held, for the error about one that is too long.
   */
  *blocks(linesRead: () => number): Generator<Buffer> {
    let held: Buffer[] = [];
    let heldBytes = 0;
    for (const chunk of this.chunks()) {
      const end = chunk.lastIndexOf(LF) + 1;
      const start = end > 0 && heldBytes > 0 ? chunk.indexOf(LF) + 1 : 0;
      if (start > 0) yield Buffer.concat([...held, chunk.subarray(0, start)]);
      if (end > start) yield chunk.subarray(start, end);
      if (end > 0) [held, heldBytes] = [[], 0];
      if (end < chunk.length) held.push(Buffer.from(chunk.subarray(end)));
      heldBytes += chunk.length - end;
      if (heldBytes > MAX_BYTES) throw new InputError(this.name, `line ${linesRead() + 1}: ${TOO_LARGE}`);
    }
    if (heldBytes > 0) yield Buffer.concat(held);
  }

  /** The whole text. */
  text(): string {
    const chunks: Buffer[] = [];
    let size = 0;
    for (const chunk of this.chunks()) {
      if ((size += chunk.length) > MAX_BYTES) throw new InputError(this.name, TOO_LARGE);
      chunks.push(Buffer.from(chunk));
    }
    return Buffer.concat(chunks).toString();
  }

  private *chunks(): Generator<Buffer> {
    let toUtf8: ((chunk: Buffer) => Buffer) | undefined;
    for (let chunk of this.rawChunks()) {
      if (!toUtf8) {
        this.encoding = sniff(chunk, this.name);
        toUtf8 = transcoder(this.encoding);
        if (this.encoding.bom) chunk = chunk.subarray(this.encoding.name === "utf8" ? 3 : 2);
      }
      yield toUtf8(chunk);
    }
  }

  /** The bytes as they are stored. A chunk is valid only until the next is read. */
  *rawChunks(): Generator<Buffer> {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    let fd: number | undefined;
    try {
      fd = this.path === "-" ? 0 : openSync(this.path, "r");
      for (let size; (size = readBlocking(fd, buffer)) > 0;) {
        this.onProgress?.(size);
        yield buffer.subarray(0, size);
      }
    } catch (error) {
      throw new InputError(this.name, causeOf(error), { cause: error });
    } finally {
      if (fd) closeSync(fd);
    }
  }
}

/** Splits on LF bytes only: U+2028 is legal inside a JSON string. */
export function* linesIn(block: Buffer): Generator<Buffer> {
  for (let start = 0, end; start < block.length; start = end) {
    end = block.indexOf(LF, start) + 1 || block.length;
    yield block.subarray(start, end);
  }
}

/** Turns UTF-8 back into a file's own encoding. */
export function encode(utf8: Buffer, { name }: Encoding): Buffer {
  if (name === "utf8") return utf8;
  const bytes = Buffer.from(utf8.toString(), "utf16le");
  return name === "utf16be" ? bytes.swap16() : bytes;
}

function readBlocking(fd: number, buffer: Buffer): number {
  for (;;) {
    try {
      return readSync(fd, buffer);
    } catch (error) {
      // Stdin may be a pipe that another process has made non-blocking.
      if (codeOf(error) === "EOF") return 0;
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

function sniff(start: Buffer, name: string): Encoding {
  const [a, b, c, d] = start;
  if (a === 0xef && b === 0xbb && c === 0xbf) return { name: "utf8", bom: true };
  if (a === 0xff && b === 0xfe && (c || d || start.length === 2)) return { name: "utf16le", bom: true };
  if (a === 0xfe && b === 0xff) return { name: "utf16be", bom: true };
  if (a && b === 0 && c && d === 0) return { name: "utf16le", bom: false };
  if (a === 0 && b && c === 0 && d) return { name: "utf16be", bom: false };
  if (a === 0x1f && b === 0x8b) throw new InputError(name, "the file is compressed with gzip. Unpack it first.");
  // A crash can leave NULs inside a log, so only a file that does not start as JSON is judged by them.
  const head = start.subarray(0, 1024);
  if (head.includes(0) && !/^\s*[[{]\s*["[{]/.test(head.toString("latin1")))
    throw new InputError(name, "the file is binary, not text in UTF-8 or UTF-16");
  return { name: "utf8", bom: false };
}

function transcoder({ name }: Encoding): (chunk: Buffer) => Buffer {
  if (name === "utf8") return (chunk) => chunk;
  const decoder = new StringDecoder("utf16le");
  let odd = Buffer.alloc(0);
  return (chunk) => {
    const all = Buffer.concat([odd, chunk]);
    const even = all.subarray(0, all.length & ~1);
    odd = all.subarray(even.length);
    return Buffer.from(decoder.write(name === "utf16be" ? even.swap16() : even));
  };
}
