import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve, sep } from "node:path";
import type { Plugin } from "../container/plugin";
import { parseDocument } from "../io/json-document";
import { TextSource } from "../io/text-source";
import { isRecord, nonEmpty } from "../json/record";
import { loadPlugin } from "../sources/load-plugin";
import { loadPolicy } from "../sources/load-policy";
import { InputError } from "../text/input-error";

/** One agent's guard in one project. Files are named by absolute paths, and built-in packs by their names. */
export interface GuardedProject {
  /** The project's folder, with links resolved. Null stands for every folder. */
  root: string | null;
  agent: string;
  policies: string[];
  plugins: string[];
  log?: string;
}

/** A file that `install` has written to, with what `--remove` needs and can't see there. It holds no setting. */
export interface TouchedFile {
  agent: string;
  path: string;
  /** The first folder that had to be made for it. */
  madeFolder?: string;
  /** What was empty before, with its text, or absent, with null. The keys are JSON pointers, and `file`: null, or what was added to a blank file. */
  before: Record<string, string | null>;
  /** The hashes that were put on record in it. */
  hashes?: string[];
}

/** The file of guarded projects. */
export interface ProjectList {
  version: 1;
  projects: GuardedProject[];
  touched: TouchedFile[];
  /** The first folder that had to be made for this file. */
  madeFolder?: string;
}

/** Where the list is, for this user. */
export function listFile(): string {
  const configured = process.env.XDG_CONFIG_HOME;
  const folder = configured && isAbsolute(configured) ? configured : join(homedir(), ".config");
  return join(folder, "toolpact", "projects.json");
}

/** The list, which is empty if there is no file. */
export function readList(file = listFile()): ProjectList {
  if (!existsSync(file)) return { version: 1, projects: [], touched: [] };
  const list = parseDocument(new TextSource(file).text(), file);
  if (!isRecord(list) || list.version !== 1)
    throw new InputError(file, "/version: must be 1. If a later toolpact wrote this file, use that one.");
  const { projects, touched = [], madeFolder } = list;
  return {
    version: 1,
    projects: checked(projects, isProject, `${file}: /projects`, "{root, agent, policies, plugins, log?}"),
    touched: checked(touched, isTouchedFile, `${file}: /touched`, "{agent, path, before}"),
    madeFolder: nonEmpty(madeFolder),
  };
}

/**
 * The guards of a session that began in a folder, from the outermost to the innermost. All of them hold, so that no
 * inner project lifts an outer one's deny. Without an agent, it gives those of every agent.
 */
export function projectsAround(list: ProjectList, folder: string, agent?: string): GuardedProject[] {
  const real = realFolder(folder);
  return list.projects
    .filter((project) => agent === undefined || project.agent === agent)
    .filter(({ root }) => root === null || join(real, sep).startsWith(join(root, sep)))
    .sort((one, other) => (one.root?.length ?? 0) - (other.root?.length ?? 0));
}

/** The logs of some guards, each once. */
export function logsOf(projects: readonly GuardedProject[]): string[] {
  return [...new Set(projects.flatMap(({ log }) => log ?? []))];
}

/** The plugins, or the policies, of some guards, each once. */
export function namedBy(projects: readonly GuardedProject[], field: "plugins" | "policies"): string[] {
  return [...new Set(projects.flatMap((project) => project[field]))];
}

/** The plugins and then the policies of some guards. Each policy's paths start from the root of its own project. */
export async function loadProjects(projects: readonly GuardedProject[]): Promise<Plugin[]> {
  const loaded: Plugin[] = [];
  for (const name of namedBy(projects, "plugins")) loaded.push(rootedIn(projects, name, await loadPlugin(name)));
  for (const name of namedBy(projects, "policies")) loaded.push(rootedIn(projects, name, await loadPolicy(name)));
  return loaded;
}

/** A folder with its links resolved, or as it is if it is gone. */
export function realFolder(folder: string): string {
  return existsSync(folder) ? realpathSync.native(folder) : resolve(folder);
}

/** Tells a plugin's policies which projects they were installed in, the innermost first, wherever their file is kept. */
export function rootedIn(projects: readonly GuardedProject[], specifier: string, plugin: Plugin): Plugin {
  const users = projects.filter(({ plugins, policies }) => [...plugins, ...policies].includes(specifier));
  const roots = users.flatMap(({ root }) => root ?? []).reverse();
  for (const provided of plugin.controlPolicies ?? []) {
    const { loadedFrom } = typeof provided === "function" ? provided.prototype : provided;
    if (loadedFrom && roots.length > 0) loadedFrom.projects = [...new Set([...roots, ...loadedFrom.projects])];
  }
  return plugin;
}

function checked<T>(items: unknown, isItem: (item: unknown) => item is T, place: string, shape: string): T[] {
  if (!Array.isArray(items)) throw new InputError(place, "must be an array");
  const wrong = items.findIndex((item) => !isItem(item));
  if (wrong >= 0) throw new InputError(`${place}/${wrong}`, `must be ${shape}`);
  return items;
}

function isProject(item: unknown): item is GuardedProject {
  if (!isRecord(item)) return false;
  const { root, agent, policies, plugins, log } = item;
  const isRoot = root === null || (typeof root === "string" && isAbsolute(root));
  const areNames = [[agent], policies, plugins, log === undefined ? [] : [log]].every(
    (names) => Array.isArray(names) && names.every(nonEmpty),
  );
  return isRoot && areNames;
}

function isTouchedFile(item: unknown): item is TouchedFile {
  return isRecord(item) && typeof item.agent === "string" && typeof item.path === "string" && isRecord(item.before);
}
