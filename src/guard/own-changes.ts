import { memoized } from "../json/record";
import { ANY_FILE, type Action } from "../policy/action";
import type { Decision } from "../policy/control-policy";
import { sharedPath } from "../policy/glob-overlap";
import { onDisk } from "../policy/links";
import { below } from "../policy/paths";

const RULE = "guard-itself";
/** These programs take a folder's files away, or out of reach, without being told to recurse. */
const TAKES_FOLDERS = ["mv", "chmod", "chown", "chgrp"];
const EDITORS = ["sponge", "ed", "ex", "vi", "vim", "nvim", "nano", "patch", "trash", "chattr"];
const EDITS_WITH_FLAG = ["ruby", "yq"];
const GIT_EDITS = ["checkout", "restore"];
const PACKAGE_MANAGERS = ["npm", "pnpm", "yarn", "bun"];
const REMOVALS = ["uninstall", "un", "remove", "rm", "r", "unlink"];
const TOOLPACT = /(^|[\\/])toolpact(@[^\\/]*|\.cmd|[\\/]dist[\\/]cli[\\/]bin\.js)?$/;

/** What keeps the guard on. All paths are normalised. */
export interface OwnFiles {
  /** Files, and folders with all that they hold. */
  paths: readonly string[];
  /** The folders that work goes on in. A change to one of these, or to one above it, is not aimed at the guard. */
  workFolders: readonly string[];
  exists(path: string): boolean;
}

/** An ask, if a call would change a policy in use, toolpact, or the settings that switch the guard on. */
export function askOfOwnChange(actions: readonly Action[], own: OwnFiles): Decision | undefined {
  const change = actions.find((action) => changesInstallation(action, own) || changesFile(action, own));
  if (!change) return undefined;
  const message = `In this call, ${change.label} could change the guard's rules, or switch it off.`;
  return { behavior: "ask", message, rule: RULE };
}

function changesInstallation({ command, file }: Action, own: OwnFiles): boolean {
  if (file || !command?.invocation) return false;
  const { program } = command.invocation;
  const words = (command.words ?? []).map(({ value }) => value);
  if (words.includes("--help")) return false;
  const operands = words.slice(1).filter((word) => !word.startsWith("-"));
  if (PACKAGE_MANAGERS.includes(program) && operands.some((word) => REMOVALS.includes(word)))
    return operands.includes("toolpact");
  const [start = "", subcommand = ""] = program === "node" ? operands : [words[0], ...operands];
  if (subcommand !== "install" && subcommand !== "uninstall") return false;
  return TOOLPACT.test(start) || start.endsWith("dist/cli/bin.js") || isOwn(start, own);
}

function changesFile(action: Action, own: OwnFiles): boolean {
  const { file, isMention, asks } = action;
  if (file?.access !== "edit") return false;
  const isNamed = !isMention || editsOperands(action) || asks;
  if (isNamed && file.paths.some((path) => isOwn(onDisk(path), own))) return true;
  if (!isMention && takesFolder(action) && file.paths.some((path) => holdsOwn(onDisk(path), own))) return true;

  return (file.globs ?? []).some(({ pattern, matchesDots, reach }) => {
    // Such a glob stands for all that a recursive edit reaches.
    if (reach === "placed") return holdsOwn(pattern.replace(/\/\*\*$/, ""), own);
    if (!isNamed) return false;
    const glob = { pattern, matchesDots, reach: "any" as const };
    return own.paths.some((path) => {
      const shared = sharedPath(glob, path.split("/").filter(Boolean));
      return shared !== undefined && !shared.includes(ANY_FILE) && own.exists(path);
    });
  });
}

/** The engine only suspects these programs of opening what they name, which is enough for an ask. */
function editsOperands({ command }: Action): boolean {
  const program = command?.invocation?.program ?? "";
  const words = (command?.words ?? []).map(({ value }) => value);
  if (program === "git")
    return words.some((word) => GIT_EDITS.includes(word)) && !words.some((word) => word === "--staged");
  if (EDITS_WITH_FLAG.includes(program)) return words.some((word) => /^(-[a-z]*i|--in-?place)/.test(word));
  return EDITORS.includes(program);
}

function takesFolder({ command, file }: Action): boolean {
  const invocation = command?.invocation;
  // `git mv` takes a folder away as `mv` does.
  if (!invocation || !TAKES_FOLDERS.includes(invocation.subcommands[0] ?? invocation.program)) return false;
  if (!invocation.facts.lastFile) return true;
  // The last operand is where the others go, and loses nothing.
  const nameOf = (path: string) => path.replace(/\/+$/, "").replace(/^.*\//s, "");
  return invocation.operands.slice(0, -1).some(({ value }) => nameOf(value) === nameOf(file!.paths[0]!));
}

/** Case is ignored, as it is by the disks of macOS and Windows. */
const isInside = (folder: string, path: string) => below(folder.toLowerCase(), path.toLowerCase()) !== undefined;

const loweredPathsOf = memoized((own: OwnFiles) => own.paths.map((path) => path.toLowerCase()));

function isOwn(path: string, own: OwnFiles): boolean {
  const lowered = path.toLowerCase();
  return loweredPathsOf(own).some((one) => below(one, lowered) !== undefined);
}

function holdsOwn(folder: string, own: OwnFiles): boolean {
  // To clear `node_modules` is routine, though toolpact may be in it.
  if (folder.endsWith("/node_modules") || own.workFolders.some((one) => isInside(folder, one))) return false;
  return own.paths.some((path) => isInside(folder, path) && own.exists(path));
}
