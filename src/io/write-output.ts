import { createHash, randomUUID } from "node:crypto";
import {
  accessSync,
  constants,
  createReadStream,
  fsyncSync,
  renameSync,
  statSync,
  writeFile,
  writeFileSync,
  type Stats,
} from "node:fs";
import { open, writeFile as writeWhole } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { attributedError, InputError } from "../text/input-error";
import { backUp } from "./backup";
import { destinationOf, isSameFile, type Destination } from "./destination";
import { handleSignals, withPrivateFile, withTemporary } from "./temporary";

const BATCH_BYTES = 1024 * 1024;
const START_BYTES = 64 * 1024;

/** How an output is written. A file that is empty, or has the new content already, is always replaced. */
export interface OutputOptions {
  /** What the output is made from. None is ever written to, and a new file is no more readable than any of them. */
  inputs?: readonly string[];
  /** Knows an earlier output of this kind, which may be replaced, by the first 64 KiB of its text. */
  isEarlierOutput?(start: string): boolean;
  /** What is done about a file with any other content. The default is to refuse. The caller tells of a backup. */
  otherContent?: "refuse" | "back up";
  /** The most that a new file permits. */
  mode?: number;
  /** Gets a temporary file with the whole output, before any of it is delivered. If it throws, nothing is. */
  verify?(temporary: string): void | Promise<void>;
}

/** What changes when a file is written to or replaced. Nothing, if there is no file. */
export function stampOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeNs}`;
}

/**
 * Writes a command's output, and destroys nothing of the user's. A file is written whole or not at all, through any
 * link, and keeps its mode. Stdout (`-`), another descriptor, a pipe or a device is only added to.
 *
 * @param content - Text, or chunks of which each need be valid only until the next is taken.
 */
export async function writeOutput(
  output: string,
  content: string | Iterable<Buffer>,
  options: OutputOptions = {},
): Promise<{ backup?: string }> {
  const { inputs = [], mode = 0o666, verify } = options;
  const name = output === "-" ? "stdout" : output;
  const chunks = batched(typeof content === "string" ? [Buffer.from(content)] : content);
  try {
    const destination = destinationOf(output);
    const sources = inputs.map((input) => statSync(input));
    if (sources.some((source) => isSameFile(source, destination.stats)))
      throw new InputError(name, "this is the input, which is not overwritten this way");
    if (destination.kind === "file") {
      const sharedMode = sources.reduce((shared, source) => shared & source.mode, mode);
      return await replaceFile(name, destination, chunks, { ...options, mode: sharedMode | 0o600 });
    }
    if (!verify) await send(destination, chunks);
    else
      await withPrivateFile(async (temporary) => {
        await create(temporary, chunks);
        await verify(temporary);
        await send(destination, createReadStream(temporary));
      });
    return {};
  } catch (error) {
    throw attributedError(name, error);
  }
}

async function replaceFile(
  name: string,
  { path, stats }: { path: string; stats?: Stats },
  chunks: Iterable<Buffer>,
  { isEarlierOutput, otherContent = "refuse", mode, verify }: OutputOptions,
): Promise<{ backup?: string }> {
  const stamp = stampOf(path);
  const temporary = join(dirname(path), `.${basename(path).slice(0, 50)}.${randomUUID()}.tmp`);
  return withTemporary(temporary, async () => {
    await create(temporary, chunks, mode, stats);
    let hasOtherContent = false;
    if (stats && stats.size > 0 && !isEarlierOutput?.(await startOf(path)))
      hasOtherContent = !(await haveSameContent(path, temporary));
    if (hasOtherContent && otherContent === "refuse")
      throw new InputError(
        name,
        "the file has other content than an earlier output of this kind, so it was not replaced. Name another, or remove it.",
      );
    // A rename would pass over the protection of a read-only file.
    if (stats && !hasOtherContent) accessSync(path, constants.W_OK);
    await verify?.(temporary);
    await handleSignals();
    if (stampOf(path) !== stamp)
      throw new InputError(name, "the file changed meanwhile, so it was not replaced. Close what writes to it first.");
    const backup = hasOtherContent ? backUp(path) : undefined;
    renameSync(temporary, path);
    return { backup };
  });
}

/** Makes a file on disk, with the mode and the owner of the one that it will replace. */
async function create(path: string, chunks: Iterable<Buffer>, mode?: number, replaced?: Stats): Promise<void> {
  // A file that another thread is still making could appear after a signal's handler has removed its path.
  writeFileSync(path, "", { flag: "wx", mode: replaced ? 0o600 : mode });
  const file = await open(path, "r+");
  try {
    await writeWhole(file, chunks);
    if (replaced && process.getuid?.() === 0) await file.chown(replaced.uid, replaced.gid);
    if (replaced) await file.chmod(replaced.mode & 0o777);
    fsyncSync(file.fd);
  } finally {
    await file.close();
  }
}

async function send(
  destination: Exclude<Destination, { kind: "file" }>,
  chunks: Iterable<Buffer> | AsyncIterable<Buffer>,
): Promise<void> {
  // A pipe is opened only once, because its reader stops at the first close.
  if (destination.kind === "device") return writeWhole(destination.path, chunks, { flag: "a" });
  const { fd } = destination;
  for await (const chunk of chunks) {
    if (fd === 1) await new Promise((written) => process.stdout.write(chunk, written));
    else if (fd === 2) await new Promise((written) => process.stderr.write(chunk, written));
    else await promisify(writeFile)(fd, chunk);
  }
}

async function startOf(path: string): Promise<string> {
  return text(createReadStream(path, { end: START_BYTES - 1 }));
}

async function haveSameContent(one: string, other: string): Promise<boolean> {
  return statSync(one).size === statSync(other).size && (await digestOf(one)) === (await digestOf(other));
}

async function digestOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest("hex");
}

/** Small chunks, copied into few large ones. */
export function* batched(chunks: Iterable<Buffer>): Generator<Buffer> {
  const batch = Buffer.allocUnsafe(BATCH_BYTES);
  let size = 0;
  for (const chunk of chunks) {
    if (size + chunk.length > BATCH_BYTES) {
      yield batch.subarray(0, size);
      size = 0;
    }
    if (chunk.length > BATCH_BYTES) yield chunk;
    else size += chunk.copy(batch, size);
  }
  yield batch.subarray(0, size);
}
