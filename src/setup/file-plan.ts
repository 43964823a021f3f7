import { isUtf8 } from "node:buffer";
import { accessSync, constants, existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { destinationOf } from "../io/destination";
import { stampOf, writeOutput } from "../io/write-output";
import { attributed, InputError } from "../text/input-error";

const BOM = "\ufeff";
const MOST_BYTES = 16 * 1024 * 1024;

/** A file's text now and as planned, after any byte order mark. Undefined stands for no file. */
export interface PlannedFile {
  readonly path: string;
  /** Its byte order mark, which stays, or nothing. */
  readonly bom: string;
  readonly before: string | undefined;
  after: string | undefined;
  /** The highest folder that goes with the file, if nothing else is in it. */
  emptiedFolder?: string;
}

interface ReadFile extends PlannedFile {
  /** Where the path's links lead. */
  target: string;
  stamp: string | undefined;
}

/** Changes to several files, of which none is made until all are known to be possible. */
export class FilePlan {
  private readonly files = new Map<string, ReadFile>();

  /** The file at a path. Set its `after` to change it. Files are written in the order in which they were opened. */
  open(path: string): PlannedFile {
    const file = attributed(path, () => read(path));
    if (!this.files.has(file.target)) this.files.set(file.target, file);
    return this.files.get(file.target)!;
  }

  /** Throws if a file that would change can't be written. */
  check(): void {
    for (const { path, target, before } of this.changes())
      attributed(path, () => {
        if (before !== undefined) accessSync(target, constants.W_OK);
        accessSync(dirname(firstMissingFolder(target) ?? target), constants.W_OK);
      });
  }

  async apply(): Promise<void> {
    this.check();
    for (const { path, target, after, bom, stamp, emptiedFolder } of this.changes()) {
      if (stampOf(target) !== stamp) throw new InputError(path, "the file changed meanwhile. Run the command again.");
      if (after === undefined) {
        attributed(path, () => rmSync(target));
        if (emptiedFolder) attributed(path, () => removeEmptyFolders(dirname(path), emptiedFolder));
      } else {
        attributed(path, () => mkdirSync(dirname(target), { recursive: true, mode: 0o700 }));
        await writeOutput(path, bom + after, { isEarlierOutput: () => true, mode: 0o600 });
      }
    }
  }

  private changes(): ReadFile[] {
    return changed([...this.files.values()]);
  }
}

/** The files whose planned text is not the one that they have. */
export function changed<File extends PlannedFile>(files: readonly File[]): File[] {
  return files.filter(({ before, after }) => before !== after);
}

/** The highest of the folders that must be made for a file. */
export function firstMissingFolder(file: string): string | undefined {
  const folder = dirname(file);
  return existsSync(folder) ? undefined : (firstMissingFolder(folder) ?? folder);
}

function read(path: string): ReadFile {
  const destination = existsSync(dirname(path))
    ? destinationOf(path)
    : { kind: "file" as const, path, stats: undefined };
  if (destination.kind !== "file") throw new InputError(path, "it is not a regular file");
  const { path: target, stats } = destination;
  if (stats && stats.size > MOST_BYTES)
    throw new InputError(path, "it is over 16 MiB, which is too large for settings");
  const stamp = stampOf(target);
  const bytes = stats && readFileSync(target);
  if (bytes && (!isUtf8(bytes) || bytes.includes(0)))
    throw new InputError(path, "it is not UTF-8 text. Save it as UTF-8.");
  const text = bytes?.toString();
  const bom = text?.startsWith(BOM) ? BOM : "";
  const before = text?.slice(bom.length);
  return { path, target, stamp, bom, before, after: before };
}

function removeEmptyFolders(folder: string, highest: string): void {
  if (!folder.startsWith(highest) || readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  removeEmptyFolders(dirname(folder), highest);
}
