import { fstatSync, readSync } from "node:fs";
import { MAX_BYTES } from "../json/limits";

const STDIN = 0;
const CHUNK_BYTES = 64 * 1024;

/** What stdin held already. */
export interface WaitingInput {
  chunks: Buffer[];
  /** Whether there is no more to read: stdin has ended, or is past the limit of size. */
  isAll: boolean;
}

/** The part of Node's own handle for a pipe that is used here. */
interface PipeBinding {
  Pipe: new (type: number) => { open(descriptor: number): number };
  constants: { SOCKET: number };
}

/**
 * Reads what stdin holds, and never waits. An agent has nearly always written its event and closed stdin before Node has
 * started, and then the hook is spared the loading of Node's streams, which takes a fifth as long as that start.
 */
export function readWaitingInput(): WaitingInput {
  const chunks: Buffer[] = [];
  try {
    if (!stopStdinBlocking()) return { chunks, isAll: false };
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    let total = 0;
    while (total <= MAX_BYTES) {
      const size = readSync(STDIN, chunk);
      if (size === 0) break;
      chunks.push(Buffer.from(chunk.subarray(0, size)));
      total += size;
    }
    return { chunks, isAll: true };
  } catch {
    // The rest has not come yet, or this Node has no such handle. The stream goes on from here, and reports any fault.
    return { chunks, isAll: false };
  }
}

/** Whether a read of stdin now returns at once. Node has no public call for this but the making of the stream itself. */
function stopStdinBlocking(): boolean {
  if (process.platform === "win32") return false;
  const stats = fstatSync(STDIN);
  if (!stats.isFIFO() && !stats.isSocket()) return false;
  const { noDeprecation } = process;
  // Under --pending-deprecation, a warning would go to the agent as part of the answer.
  Reflect.set(process, "noDeprecation", true);
  try {
    const { Pipe, constants } = (process as unknown as { binding(name: string): PipeBinding }).binding("pipe_wrap");
    return new Pipe(constants.SOCKET).open(STDIN) === 0;
  } finally {
    Reflect.set(process, "noDeprecation", noDeprecation);
  }
}
