import { isRecord } from "../../json/record";
import type { SetupMachine } from "../agent-setup";

/** The folders of the administrator's settings on Linux and on macOS. */
const SYSTEM_FOLDERS = ["/etc/gemini-cli", "/Library/Application Support/GeminiCli"];

/** A value, and the file that gives it. */
export interface Setting {
  file: string;
  value: unknown;
}

/** Gemini CLI's files of settings. Those that overrule the others come first. */
export function settingsFiles({ cwd, env, folder }: SetupMachine) {
  const named = env.GEMINI_CLI_SYSTEM_SETTINGS_PATH;
  const system = named ? [named] : SYSTEM_FOLDERS.map((place) => `${place}/settings.json`);
  const defaults = system.map(
    (file) => env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || file.replace(/[^/]*$/, "system-defaults.json"),
  );
  return { system, project: `${cwd}/.gemini/settings.json`, user: `${folder}/settings.json`, defaults };
}

/** What each of the files that have it says for a setting such as `hooksConfig.enabled`, in their order. */
export function settingIn(machine: SetupMachine, files: readonly string[], name: string): Setting[] {
  return files.flatMap((file) => {
    let value = machine.readJson(file);
    for (const key of name.split(".")) value = isRecord(value) ? value[key] : undefined;
    return value === undefined ? [] : [{ file, value }];
  });
}

/** What each file says for a setting in a trusted folder. The first is in force, unless the setting is a list. */
export function setting(machine: SetupMachine, name: string): Setting[] {
  const { system, project, user, defaults } = settingsFiles(machine);
  return settingIn(machine, [...system, project, user, ...defaults], name);
}
