import { InputError } from "../text/input-error";
import { loadPlugin } from "./load-plugin";
import type { Plugin } from "../container/plugin";

/**
 * Like {@link loadPlugin}, for a plugin that must give a policy: a policy pack, a Claude Code settings file or a module.
 * The rules that can never decide are in its policy's `warnings`.
 */
export async function loadPolicy(specifier: string, cwd?: string): Promise<Plugin> {
  const plugin = await loadPlugin(specifier, cwd);
  if (!plugin.controlPolicies?.length) throw new InputError(specifier, "this plugin gives no policy");
  return plugin;
}
