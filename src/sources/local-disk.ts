import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync, type Dirent } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import type { Disk } from "../guard/guard";
import { probeReceipt } from "../io/probe-session";
import { obtain } from "../json/record";
import { guardFiles } from "./guard-files";
import { repositoryAround } from "./repositories";

/** Linux gives up on a longer chain of links. */
const MAX_LINKS = 40;
/** A host searches some dozens of folders, but skips those that Git ignores, so this search must go much further. */
const MAX_FOLDERS = 2000;
/** So that a `node_modules` can't use up the search. */
const MAX_SUBFOLDERS = 100;

/** How many characters of paths a remembered question keeps, before it starts afresh. */
const MAX_REMEMBERED_LENGTH = 1_000_000;

/** What is asked of the system to find where a path leads. */
interface Lookups {
  exists(path: string): boolean;
  isLink(path: string): boolean;
  /** It throws if the path is missing. */
  resolved(path: string): string;
}

const SYSTEM: Lookups = {
  exists: (path) => existsSync(path),
  isLink: (path) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true,
  resolved: (path) => realpathSync.native(path),
};

/** This machine's files. */
export const LOCAL_DISK: Disk = {
  repositoryAround,
  guardFiles,
  filesEndingIn,
  probeReceipt,
  exists: (path) => existsSync(native(path)),
  isFolder: (path) => statSync(native(path)).isDirectory(),
  realPath: (path) => realPath(native(path), MAX_LINKS, SYSTEM),
};

/**
 * This machine's files as they were when first looked at, for judging calls that are over. A guard of calls that are yet
 * to run must not use it, since one call can make the link that the next one goes through.
 */
export function rememberedDisk(): Disk {
  const lookups: Lookups = {
    exists: remembering(SYSTEM.exists),
    isLink: remembering(SYSTEM.isLink),
    resolved: remembering(SYSTEM.resolved),
  };
  const receipt = probeReceipt();
  return {
    ...LOCAL_DISK,
    repositoryAround: remembering(repositoryAround),
    probeReceipt: () => receipt,
    exists: (path) => lookups.exists(native(path)),
    realPath: remembering((path) => realPath(native(path), MAX_LINKS, lookups)),
  };
}

function remembering<Answer>(ask: (path: string) => Answer): (path: string) => Answer {
  const answers = new Map<string, Answer>();
  let keptLength = 0;
  return (path) =>
    obtain(answers, path, () => {
      keptLength += path.length;
      if (keptLength > MAX_REMEMBERED_LENGTH) {
        answers.clear();
        keptLength = path.length;
      }
      return ask(path);
    });
}

/** The engine spells `C:\x` as `/c/x`. */
function native(path: string): string {
  return process.platform === "win32" ? path.replace(/^\/([a-z])(\/|$)/i, "$1:/") : path;
}

/** A file that is yet to be made is where its folder leads, and a write through a dangling link makes its target. */
function realPath(path: string, linksLeft: number, lookups: Lookups): string {
  // The links of these folders lead to whatever the process that looks has open.
  if (/^\/(dev|proc)\//.test(path)) return path;
  try {
    if (lookups.exists(path)) return lookups.resolved(path);
    const missing = firstMissing(path, lookups);
    const folder = dirname(missing);
    const isDangling = linksLeft > 0 && lookups.isLink(missing);
    const realFolder = folder === "/" ? folder : lookups.resolved(folder);
    if (!isDangling && realFolder === folder) return path;
    const start = isDangling
      ? realPath(resolve(realFolder, readlinkSync(missing)), linksLeft - 1, lookups)
      : join(realFolder, basename(missing));
    return join(start, path.slice(missing.length));
  } catch {
    // What can't be looked at, such as a name that is too long, can't be opened either.
    return path;
  }
}

/** The shortest start of a missing path that is missing too. Nothing can be below that, so the search goes downwards. */
function firstMissing(path: string, lookups: Lookups): string {
  const separator = process.platform === "win32" ? /[\\/]/g : /\//g;
  separator.lastIndex = parse(path).root.length;
  for (let found = separator.exec(path); found; found = separator.exec(path)) {
    const start = path.slice(0, found.index);
    if (!lookups.exists(start)) return start;
  }
  return path;
}

function filesEndingIn(start: string, ending: string): string[] {
  const slashed = (path: string) => path.replaceAll("\\", "/");
  const name = basename(slashed(ending));
  const found: string[] = [];
  const folders = [start];
  // An array's loop also visits what is added during it.
  for (const folder of folders) {
    const entries = entriesOf(folder);
    if (entries.some((entry) => entry.name === name && !entry.isDirectory())) found.push(join(folder, name));
    const room = Math.min(MAX_SUBFOLDERS, MAX_FOLDERS - folders.length);
    const inner = entries.filter((entry) => entry.isDirectory()).slice(0, room);
    folders.push(...inner.map((entry) => join(folder, entry.name)));
  }
  return found.filter((path) => slashed(path).endsWith(slashed(ending)));
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // The host skips a folder that it can't read, too.
    return [];
  }
}
