import { isUtf8 } from "node:buffer";
import { closeSync, openSync, readSync } from "node:fs";
import { causeOf, codeOf } from "../text/cause";
import { InputError } from "../text/input-error";
import { MAX_BYTES, TOO_LARGE } from "../json/limits";
import { encodingOf, type Encoding } from "./encoding";
import { endOfLine, LineSplitter } from "./line-splitter";

/** Small enough to stay in the processor's cache while it is parsed. */
const CHUNK_BYTES = 256 * 1024;

/** The buffer of a reading that has ended. A folder has many files, and fresh memory costs more than to read into it. */
let spareBuffer: Buffer | undefined;

/** One line, with its line ending if it has one. It is valid only until the next line is read. */
export class Line {
  constructor(
    readonly number: number,
    private readonly block: Buffer,
    private readonly start: number,
    private readonly end: number,
  ) {}

  /** As UTF-8. */
  get bytes(): Buffer {
    return this.block.subarray(this.start, this.end);
  }

  text(): string {
    return this.block.toString("utf8", this.start, this.end);
  }
}

/** A file, or stdin for `-`, read as a stream of UTF-8, whatever it was saved as. */
export class TextSource {
  /** Known once reading has begun. */
  encoding: Encoding = { name: "utf-8", bomBytes: 0 };
  /** The bytes of each line read so far that is not UTF-8, by its number. */
  readonly linesNotUtf8 = new Map<number, Buffer>();
  /** The descriptors of the readings that have not come to the end. */
  private readonly openFiles = new Set<number>();

  constructor(
    readonly path: string,
    private readonly onProgress?: (bytes: number) => void,
    /** What messages call it. */
    readonly name = path === "-" ? "stdin" : path,
  ) {}

  /** Each line. */
  *lines(): Generator<Line> {
    const splitter = new LineSplitter();
    let number = 1;
    for (const block of this.blocks(splitter)) {
      const isAllUtf8 = isUtf8(block);
      let start = 0;
      while (start < block.length) {
        const end = endOfLine(block, start);
        const line = new Line(number++, block, start, end);
        if (!isAllUtf8 && !isUtf8(line.bytes)) this.linesNotUtf8.set(line.number, Buffer.from(line.bytes));
        yield line;
        start = end;
      }
    }
    if (splitter.isOverLimit) throw new InputError(this.name, `line ${number}: ${TOO_LARGE}`);
  }

  /** Runs of whole lines, up to the end or to a line that is past the limit. */
  private *blocks(splitter: LineSplitter): Generator<Buffer> {
    for (const chunk of this.chunks()) {
      yield* splitter.push(chunk);
      if (splitter.isOverLimit) return;
    }
    yield splitter.takeRest();
  }

  /** Refuses UTF-16 with half a character in it, which reading replaces, so that it can't be written back. */
  requireWholeCharacters(): void {
    if (this.encoding.name === "utf-8") return;
    const decoder = new TextDecoder(this.encoding.name, { fatal: true });
    try {
      for (const chunk of this.rawChunks()) decoder.decode(chunk, { stream: true });
      decoder.decode();
    } catch (error) {
      if (InputError.is(error)) throw error;
      throw new InputError(this.name, "it has bytes that are not UTF-16, which a repair would lose. Save it as UTF-8.");
    }
  }

  /** The whole text. */
  text(): string {
    const chunks: Buffer[] = [];
    let size = 0;
    for (const chunk of this.chunks()) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new InputError(this.name, TOO_LARGE);
      chunks.push(Buffer.from(chunk));
    }
    return Buffer.concat(chunks).toString();
  }

  /** UTF-8 passes as it is, so that a repair can copy the very bytes of a line. */
  private *chunks(): Generator<Buffer> {
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    let isFirst = true;
    for (let chunk of this.rawChunks()) {
      if (isFirst) {
        this.encoding = encodingOf(chunk, this.name);
        if (this.encoding.name !== "utf-8") decoder = new TextDecoder(this.encoding.name);
        chunk = chunk.subarray(this.encoding.bomBytes);
        isFirst = false;
      }
      yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
    }
  }

  /** The bytes as they are stored. A chunk is valid only until the next is read. */
  *rawChunks(): Generator<Buffer> {
    const buffer = spareBuffer ?? Buffer.allocUnsafe(CHUNK_BYTES);
    spareBuffer = undefined;
    let fd: number | undefined;
    try {
      fd = this.path === "-" ? 0 : openSync(this.path, "r");
      if (fd) this.openFiles.add(fd);
      for (let size = readBlocking(fd, buffer); size > 0; size = readBlocking(fd, buffer)) {
        this.onProgress?.(size);
        yield buffer.subarray(0, size);
      }
      spareBuffer = buffer;
    } catch (error) {
      throw new InputError(this.name, causeOf(error), { cause: error });
    } finally {
      if (fd && this.openFiles.delete(fd)) closeSync(fd);
    }
  }

  /** Lets go of the file after a reading that stopped early. That reading must not go on, but a new one may start. */
  close(): void {
    for (const fd of this.openFiles) closeSync(fd);
    this.openFiles.clear();
  }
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
