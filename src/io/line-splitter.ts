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

  /** The lines that this chunk completes, in blocks that each end with an LF. A block may share the chunk's memory. */
  push(chunk: Buffer): Buffer[] {
    const blocks: Buffer[] = [];
    const end = chunk.lastIndexOf(LF) + 1;
    let start = 0;
    if (end > 0 && this.size > 0) {
      start = chunk.indexOf(LF) + 1;
      blocks.push(Buffer.concat([this.takeRest(), chunk.subarray(0, start)]));
    }
    if (start < end) blocks.push(chunk.subarray(start, end));
    this.size += chunk.length - end;
    // The caller may reuse the chunk's memory, so what is held is a copy.
    if (end < chunk.length && !this.isOverLimit) this.held.push(Buffer.from(chunk.subarray(end)));
    return blocks;
  }

  /** Takes the bytes that no LF has ended yet. */
  takeRest(): Buffer {
    const rest = Buffer.concat(this.held);
    this.held = [];
    this.size = 0;
    return rest;
  }
}

/** Where the line that starts at an offset of a block ends, its LF included. */
export function endOfLine(block: Buffer, start: number): number {
  const newline = block.indexOf(LF, start);
  return newline < 0 ? block.length : newline + 1;
}

/** A listener for a stream's `data`, which passes on each line that is not blank. A line past the limit is cut. */
export function lineSplitter(onLine: (line: string) => void): (chunk: Buffer) => void {
  const splitter = new LineSplitter();
  return (chunk) => {
    for (const block of splitter.push(chunk)) {
      for (const line of block.toString().split("\n")) if (line.trim() !== "") onLine(line);
    }
  };
}
