import { compileCondition, type Condition } from "../json/condition";
import { listOf, nonEmpty, own } from "../json/record";
import type { HostPaths, PathStep } from "../mapping/host-paths";
import { pathOfFileUrl } from "../policy/paths";
import { fromFolder } from "../text/file-path";
import type { Disk, GuardedCall } from "./guard";

const ABSOLUTE = /^([\\/]|[a-z]:)/i;

/** A call whose own folder is its `cwd`, as its host's hook would tell it. */
export function inOwnFolder(call: GuardedCall, paths: HostPaths | undefined, session?: string): GuardedCall {
  const cwd = call.cwd ?? session;
  if (paths?.folder === undefined || cwd === undefined) return call;
  const { [paths.folder]: given, ...input } = call.input;
  const folder = nonEmpty(given);
  return folder === undefined ? call : { ...call, input, cwd: fromFolder(cwd, folder) };
}

/** The same call with each other path that its host may open in the place of the given one. */
export function callsAsOpened(
  call: GuardedCall,
  paths: HostPaths | undefined,
  cwd?: string,
  disk?: Disk,
): GuardedCall[] {
  if (!paths?.arguments) return [];
  const when = own(paths.searchesByEnding, call.name) as Condition | undefined;
  const searches = when !== undefined && compileCondition(when)((name) => own(call.input, name));

  function found(path: string): string[] {
    if (!searches || cwd === undefined || ABSOLUTE.test(path) || disk?.exists?.(fromFolder(cwd, path))) return [];
    return disk?.filesEndingIn?.(cwd, path) ?? [];
  }

  function othersOf(path: unknown): string[] {
    if (typeof path !== "string") return [];
    const spellings = new Set([path]);
    for (const step of paths?.steps ?? []) for (const one of [...spellings]) spellings.add(afterStep(one, step));
    return [...spellings, ...[...spellings].flatMap(found)].filter((one) => one !== path && one !== "");
  }

  return paths.arguments.flatMap((argument) => {
    const given = call.input[argument];
    const others = listOf(given).flatMap(othersOf);
    return others.map((path) => ({
      ...call,
      input: { ...call.input, [argument]: Array.isArray(given) ? [path] : path },
    }));
  });
}

function afterStep(path: string, step: PathStep): string {
  if (typeof step === "object") return path.replace(new RegExp(step.replace, "gu"), step.with);
  if (step === "nfd") return path.normalize("NFD");
  if (step === "file-url") return pathOfFileUrl(path) ?? path;
  try {
    return decodeURIComponent(path);
  } catch {
    // A percent sign that starts no escape is a part of the name.
    return path;
  }
}
