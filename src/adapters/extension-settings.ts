import { delimiter } from "node:path";
import { createToolpact, type Toolpact } from "../container/create-toolpact";
import { builtInNames } from "../container/packs";
import { loadPlugin } from "../sources/load-plugin";
import { loadPolicy } from "../sources/load-policy";
import { resolvePlugin } from "../sources/resolve-plugin";
import { defaultProject } from "../sources/project-root";

/** The variables of a host's process. */
export type Environment = Record<string, string | undefined>;

/** What an extension judges with. */
export interface ExtensionSettings {
  toolpact: Toolpact;
  /** Where a policy's paths start. Absent where the policy's own file says so, or there is no repository. */
  project?: string;
}

/** Loads what `TOOLPACT_PLUGINS` and `TOOLPACT_POLICY` name. */
export async function loadSettings(env: Environment, cwd: string): Promise<ExtensionSettings> {
  const specifiers = (env.TOOLPACT_PLUGINS ?? "").split(delimiter).filter(Boolean);
  const plugins = await Promise.all(specifiers.map((specifier) => loadPlugin(specifier, cwd)));
  if (env.TOOLPACT_POLICY) {
    specifiers.push(env.TOOLPACT_POLICY);
    plugins.push(await loadPolicy(env.TOOLPACT_POLICY, cwd));
  }
  const policyFiles = specifiers
    .filter((specifier, index) => plugins[index]?.controlPolicies?.length && !builtInNames().includes(specifier))
    .map((specifier) => resolvePlugin(specifier, cwd));
  return { toolpact: createToolpact({ plugins }), project: defaultProject(cwd, policyFiles) };
}
