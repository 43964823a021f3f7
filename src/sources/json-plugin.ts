import { homedir } from "node:os";
import { basename, dirname, resolve } from "node:path";
import { parseDocument, refuseRepeatedKeys } from "../io/json-document";
import { isRecord } from "../json/record";
import { importSettings } from "../agents/claude-code/settings";
import { toPlugin } from "../container/define-plugin";
import type { Plugin } from "../container/plugin";

/** A JSON file's content as a plugin. A Claude Code settings file is a policy. */
export function jsonPlugin(text: string, name: string, file: string): Plugin {
  const value = parseDocument(text, name);
  const isSettings =
    isRecord(value) &&
    !("kind" in value) &&
    ("permissions" in value || (/^(managed-)?settings\b/.test(basename(file)) && !("rules" in value)));
  refuseRepeatedKeys(text, value, name, isSettings ? "permissions" : undefined);
  if (!isSettings) return toPlugin(value, name);
  const { pack, warnings, faults } = importSettings(value, name, rootOf(resolve(file)));
  const plugin = toPlugin(pack, name);
  const policy = plugin.controlPolicies![0] as object & { warnings: string[]; ruleFaults: string[] };
  const withWarnings = Object.create(policy, {
    warnings: { get: () => [...warnings, ...policy.warnings].map((warning) => `${name}: ${warning}`) },
    ruleFaults: { get: () => [...faults, ...policy.ruleFaults].map((fault) => `${name}: ${fault}`) },
  });
  return { ...plugin, controlPolicies: [withWarnings] };
}

/** In a project's settings, `/` is the project. In any other, it is the file's own folder. */
function rootOf(file: string): string {
  const folder = dirname(file);
  return basename(folder) === ".claude" && dirname(folder) !== homedir() ? dirname(folder) : folder;
}
