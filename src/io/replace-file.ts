import { randomUUID } from "node:crypto";
import {
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  linkSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";

const BATCH_BYTES = 1024 * 1024;

/** What changes when a file is written to or replaced. */
export function stampOf(path: string): string {
  const { ino, size, mtimeNs } = statSync(path, { bigint: true });
  return `${ino} ${size} ${mtimeNs}`;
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

/**
 * Writes a file whole or not at all: beside it first, and then by a rename. A link is followed.
 *
 * @param beforeRename - Runs once the new content is on disk. If it throws, nothing is replaced.
 */
export function replaceFile(
  path: string,
  chunks: Iterable<Buffer>,
  like: { mode: number; uid?: number; gid?: number },
  beforeRename: (target: string) => void,
): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const temporary = join(dirname(target), `.${basename(target).slice(0, 100)}.${randomUUID()}.tmp`);
  const fd = openSync(temporary, "wx", 0o600);
  try {
    try {
      for (const chunk of batched(chunks)) writeFileSync(fd, chunk);
      if (process.getuid?.() === 0 && like.uid !== undefined) fchownSync(fd, like.uid, like.gid!);
      fchmodSync(fd, like.mode & 0o777);
      fsyncSync(fd);
    } finally {
      closeSync(fd);
    }
    beforeRename(target);
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** The first free name of `FILE.ENDING`, `FILE.2.ENDING` and so on. */
export function freeName(path: string, ending: string): string {
  let name = `${path}.${ending}`;
  for (let count = 2; existsSync(name); count++) name = `${path}.${count}.${ending}`;
  return name;
}

/** Keeps a file under the first free name of `FILE.bak`, `FILE.2.bak` and so on, and gives that name. */
export function backUp(path: string): string {
  const backup = freeName(path, "bak");
  try {
    // A second link takes no space, and still gets what a session that has the file open writes to it.
    linkSync(path, backup);
  } catch {
    copyFileSync(path, backup, constants.COPYFILE_EXCL);
  }
  return backup;
}
