import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import type { Plugin } from "../container/plugin";
import type { PolicyFile } from "../policy/control-policy";
import { projectOfFolder } from "./repositories";

/** The files that this process has loaded as plugins. A mapping or a dialect can blind a guard as a policy can. */
export const LOADED_FILES = new Set<string>();

/** Tells a plugin's policies which file they come from. The disk is read here, once, so that deciding stays pure. */
export function loadedFrom(path: string, plugin: Plugin): Plugin {
  LOADED_FILES.add(path);
  if (!plugin.controlPolicies) return plugin;
  // A host may give its folder with the links resolved, and the file may have been named through one.
  const folders = [...new Set([dirname(path), realpathSync(dirname(path))])];
  const file: PolicyFile = { path, folders, projects: folders.flatMap((folder) => projectOfFolder(folder) ?? []) };
  for (const provided of plugin.controlPolicies) {
    const policy: object = typeof provided === "function" ? provided.prototype : provided;
    // A module may hand on a policy that it has loaded from another file.
    if (!("loadedFrom" in policy)) Reflect.defineProperty(policy, "loadedFrom", { value: file });
  }
  return plugin;
}
