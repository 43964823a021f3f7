import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { SettingsPlace } from "../agents/agent";
import { lazily } from "../json/record";
import { LOADED_FILES } from "./policy-file";

const TOOLPACT_PLACES: SettingsPlace[] = [
  { folders: ["$XDG_CONFIG_HOME", "~/.config"], files: ["toolpact"] },
  { folders: ["node_modules"], files: ["toolpact", ".bin/toolpact"] },
];

/** The files and folders that keep a guard on, in a session with these roots, whether they exist or not. */
export function guardFiles(roots: readonly string[], agentSettings: readonly SettingsPlace[]): string[] {
  const places = [...TOOLPACT_PLACES, ...agentSettings];
  const settings = places.flatMap(({ folders, files }) =>
    folders
      .flatMap((folder) => foldersNamed(folder, roots))
      .flatMap((folder) => files?.map((file) => `${folder}/${file}`) ?? folder),
  );
  return [...LOADED_FILES, ...runningCopy(), ...settings];
}

function foldersNamed(written: string, roots: readonly string[]): string[] {
  const [, variable, rest = ""] = /^\$(\w+)(.*)$/.exec(written) ?? [];
  const value = variable && process.env[variable];
  if (variable && !value) return [];
  const folder = value ? value + rest : written;
  return /^([~\\/]|[a-z]:)/i.test(folder) ? [folder] : roots.map((root) => `${root}/${folder}`);
}

/** What runs of the package that this code is in. A program that has bundled toolpact has no such files. */
const runningCopy = lazily((): string[] => {
  if (typeof __dirname !== "string") return [];
  for (let folder = __dirname; folder !== dirname(folder); folder = dirname(folder)) {
    if (basename(folder) !== "dist" || !existsSync(join(folder, "../plugins/guardrails.json"))) continue;
    return [folder, join(folder, "../plugins"), join(folder, "../package.json")];
  }
  return [];
});
