import { realpathSync, statSync, type BigIntStats } from "node:fs";
import { sep } from "node:path";
import { NotAHistory } from "../history/stored-history";
import { NotJson } from "../io/encoding";
import { listFiles } from "../io/list-files";
import type { TextSource } from "../io/text-source";
import { InputError } from "../text/input-error";
import { openInput } from "./open-input";
import { reportUnreadable, warn } from "./output";
import { clearProgress, Progress } from "./progress";

const SESSION_NAMES = /\.jsonl?$/i;

/** A file of a folder that holds no session. */
export interface PassedOver {
  file: string;
  error: InputError;
}

/**
 * The files that a command's paths stand for: those that are named, and those below each folder, which has the
 * subagents' own files too. A file that the folders reach in several ways is taken once.
 */
export class InputFiles {
  readonly passedOver: PassedOver[] = [];
  private readonly files: string[] = [];
  /** The files that nobody named, which may be anything. */
  private readonly found = new Set<string>();
  /** The files below each folder, by the paths under which they are read. */
  private readonly folders = new Map<string, string[]>();
  private readonly read = new Set<string>();

  constructor(paths: readonly string[]) {
    const stats = paths.map((path) => (path === "-" ? undefined : statOf(path)));
    const taken = new Map(
      stats.flatMap((stat, index) => (stat ? [[identityOf(stat, paths[index]!), paths[index]!]] : [])),
    );
    const links: string[] = [];
    for (const [index, path] of paths.entries()) {
      if (stats[index]?.isDirectory()) this.addFolder(path, taken, links);
      else this.files.push(path);
    }
    for (const link of links) this.reportIfLeadsOut(link);
  }

  get hasFolder(): boolean {
    return this.folders.size > 0;
  }

  /** A source for each file, in order. They show the progress of their reading. */
  open(): TextSource[] {
    const progress = new Progress(this.files.length);
    return this.files.map((file, index) => openInput(file, progress.reading(file, index)));
  }

  /** Does the work for one source. If it can't be read, that is reported and makes the exit code 2, but is not thrown. */
  async attempt(source: TextSource, work: () => Promise<void>): Promise<void> {
    try {
      await work();
      this.read.add(source.path);
    } catch (error) {
      if (!InputError.is(error)) throw error;
      // A folder of sessions holds settings and other files too.
      const isOther = this.found.has(source.path) && (error instanceof NotAHistory || error instanceof NotJson);
      if (isOther) this.passedOver.push({ file: source.path, error });
      else reportUnreadable(error);
    } finally {
      source.close();
      source.linesNotUtf8.clear();
    }
  }

  /** Once each file has been tried: ends the progress, and reports each folder of which no file could be read. */
  finish(): void {
    clearProgress();
    for (const [folder, files] of this.folders) {
      if (!files.some((file) => this.read.has(file)))
        reportUnreadable(new InputError(folder, "the folder holds no history"));
    }
  }

  /** @param taken - The path of each file that will be read, by its identity. */
  private addFolder(folder: string, taken: Map<string, string>, links: string[]): void {
    let listed: string[];
    try {
      listed = listFiles(folder, SESSION_NAMES, { onUnreadable: reportUnreadable, onLink: (link) => links.push(link) });
    } catch (error) {
      if (!InputError.is(error)) throw error;
      return reportUnreadable(error);
    }
    const files: string[] = [];
    // Sorted as whole paths, `SESSION.jsonl` comes before its subagents in `SESSION/`.
    for (const file of listed.sort()) {
      const stat = statOf(file);
      if (stat && !stat.isFile()) {
        // A pipe would keep the command waiting for ever.
        if (!stat.isDirectory()) warn(`${file}: passed over, since it is no plain file`);
        continue;
      }
      const identity = identityOf(stat, file);
      if (!taken.has(identity)) {
        taken.set(identity, file);
        this.files.push(file);
        this.found.add(file);
      }
      files.push(taken.get(identity)!);
    }
    this.folders.set(folder, files);
  }

  /** Nothing is missed behind a link to a folder that is searched anyway. */
  private reportIfLeadsOut(link: string): void {
    if (!statOf(link)?.isDirectory()) return;
    const real = (path: string) => realpathSync(path) + sep;
    if ([...this.folders.keys()].some((folder) => real(link).startsWith(real(folder)))) return;
    warn(`${link}: passed over, since it is a link to a folder. Name it to have it read.`);
  }
}

/** Undefined if the path can't be looked at. The cause is reported when it is read. */
function statOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** Some network file systems give every file the inode 0. */
function identityOf(stat: BigIntStats | undefined, path: string): string {
  return stat?.ino ? `${stat.dev}:${stat.ino}` : path;
}
