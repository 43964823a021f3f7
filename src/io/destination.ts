import { fstatSync, lstatSync, readlinkSync, realpathSync, statSync, type Stats } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { attributed, InputError } from "../text/input-error";

const DESCRIPTOR = new RegExp(`^/(?:dev|proc/${process.pid})/fd/(\\d+)$`);

/** What an output's name leads to. Only a `file` can be replaced: the others are written to as they stand. */
export type Destination =
  | { kind: "file"; path: string; stats?: Stats }
  | { kind: "device"; path: string; stats: Stats }
  | { kind: "descriptor"; fd: number; stats: Stats };

/** Whether two names lead to one regular file. */
export function isSameFile(one: Stats | undefined, other: Stats | undefined): boolean {
  return Boolean(one?.isFile()) && one?.ino === other?.ino && one?.dev === other?.dev;
}

/** Follows an output's name through its links, also to a file that is not there yet. `-` is stdout. */
export function destinationOf(output: string): Destination {
  return attributed(output, () => {
    if (output === "-") return descriptor(1);
    if (output === "") throw new InputError("the output", "its name is empty");
    // This comes first because it fails on a loop of links.
    const stats = statSync(output, { throwIfNoEntry: false });
    if (stats?.isDirectory() || output.endsWith(sep)) throw new InputError(output, "it is a folder, not a file");
    const path = followLinks(output);
    const named = DESCRIPTOR.exec(path);
    if (named) return descriptor(Number(named[1]));
    // The shell opened this file for us, and what is printed later would be lost if it were replaced.
    const redirected = [1, 2].find((fd) => isSameFile(stats, fstatSync(fd)));
    if (redirected !== undefined) return descriptor(redirected);
    return stats && !stats.isFile() ? { kind: "device", path, stats } : { kind: "file", path, stats };
  });
}

/** Whether an output is stdout, under any of its names. */
export function isStdout(output: string): boolean {
  const destination = destinationOf(output);
  return destination.kind === "descriptor" && destination.fd === 1;
}

function descriptor(fd: number): Destination {
  return { kind: "descriptor", fd, stats: fstatSync(fd) };
}

/** It stops at a descriptor, whose link would lead on to the file that the shell is appending to. */
function followLinks(name: string): string {
  const path = join(realpathSync.native(dirname(name)), basename(name));
  if (DESCRIPTOR.test(path) || !lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const target = readlinkSync(path);
  return followLinks(isAbsolute(target) ? target : dirname(path) + sep + target);
}
