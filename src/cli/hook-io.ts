import { writeSync } from "node:fs";
import { parseDocument } from "../io/json-document";
import { TextSource } from "../io/text-source";
import { parseExactly } from "../json/exact-numbers";
import { MAX_BYTES } from "../json/limits";
import { isRecord, type JsonObject } from "../json/record";
import { InputError } from "../text/input-error";
import { timeLeft } from "./hook-deadline";
import { readWaitingInput } from "./waiting-input";

export const STDOUT = 1;
export const STDERR = 2;

/** What came on stdin before the deadline. */
export class ReceivedInput extends TextSource {
  constructor(
    private readonly bytes: Buffer,
    /** Whether stdin was still open at the deadline. */
    readonly isLate: boolean,
  ) {
    super("-");
  }

  override *rawChunks(): Generator<Buffer> {
    if (this.bytes.length > 0) yield this.bytes;
  }
}

/** Waits through the stream, since a blocked read of the descriptor can't be given up, and even keeps Node from exiting. */
export function receiveInput(): Promise<ReceivedInput> {
  const { chunks, isAll } = readWaitingInput();
  if (isAll) return Promise.resolve(new ReceivedInput(Buffer.concat(chunks), false));
  return new Promise((resolve, reject) => {
    let size = chunks.reduce((sum, { length }) => sum + length, 0);
    const timer = setTimeout(finish, timeLeft(), true);

    function finish(isLate = false): void {
      clearTimeout(timer);
      resolve(new ReceivedInput(Buffer.concat(chunks), isLate));
    }
    process.stdin
      .on("error", reject)
      .on("end", finish)
      .on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        if (size > MAX_BYTES) finish();
      });
  });
}

/** The hook event in the text of stdin. */
export function parseEvent(text: string): JsonObject {
  let event: unknown;
  try {
    // No limit on nesting here: a tool's deeply nested output is no reason to block.
    event = parseExactly(text);
  } catch {
    event = parseDocument(text, "stdin");
  }
  if (!isRecord(event)) throw new InputError("stdin", "a hook event must be a JSON object");
  if (Object.keys(event).length === 0) throw new InputError("stdin", "the event is empty");
  return event;
}

/** Straight to the descriptor: the process exits right after, and a stream might not have written it all by then. */
export function write(descriptor: number, content: string | Buffer = ""): void {
  const bytes = Buffer.from(content);
  let written = 0;
  while (written < bytes.length) written += writeSync(descriptor, bytes, written);
}
