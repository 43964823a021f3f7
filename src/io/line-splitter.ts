import { MAX_BYTES } from "../json/limits";

const LF = 0x0a;

/** Splits chunks of bytes into lines, in time linear in their size. Only LF ends a line: U+2028 is legal in JSON. */
export class LineSplitter {
  private held: Buffer[] = [];
  private size = 0;

  /** Whether the unfinished line is past the limit. The rest of such a line is not kept. */
  get isOverLimit(): boolean {
    return this.size > MAX_BYTES;
  }

  /** The lines that this chunk completes, each with its LF. A line may share its memory with the chunk. */
  *push(chunk: Buffer): Generator<Buffer> {
    let start = 0;
    for (let end = chunk.indexOf(LF); end >= 0; end = chunk.indexOf(LF, start)) {
      const piece = chunk.subarray(start, end + 1);
      start = end + 1;
      yield this.size === 0 ? piece : Buffer.concat([this.takeRest(), piece]);
    }
    this.size += chunk.length - start;
    // The caller may reuse the chunk's memory, so what is held is a copy.
    if (start < chunk.length && !this.isOverLimit) this.held.push(Buffer.from(chunk.subarray(start)));
  }

  /** Takes the bytes that no LF has ended yet. */
  takeRest(): Buffer {
    const rest = Buffer.concat(this.held);
    this.held = [];
    this.size = 0;
    return rest;
  }
}

/** A listener for a stream's `data`, which passes on each line that is not blank. A line past the limit is cut. */
export function lineSplitter(onLine: (line: string) => void): (chunk: Buffer) => void {
  const splitter = new LineSplitter();
  return (chunk) => {
    for (const bytes of splitter.push(chunk)) {
      const line = bytes.toString("utf8", 0, bytes.length - 1);
      if (line.trim() !== "") onLine(line);
    }
  };
}
