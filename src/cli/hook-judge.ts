import { dirname } from "node:path";
import type { Plugin } from "../container/plugin";
import type { JsonObject } from "../json/record";
import { rootedIn, type GuardedProject } from "../setup/guarded-projects";
import { loadPlugin } from "../sources/load-plugin";
import { loadPolicy } from "../sources/load-policy";
import { LOADED_FILES } from "../sources/policy-file";
import { causeOf } from "../text/cause";
import { beforeDeadline } from "./hook-deadline";
import { answerToFailure } from "./hook-failure";
import { answerTo, type Answer } from "../sources/hook-verdict";
import { composeWithPolicy } from "./policy-option";

/** The flags of `hook`. */
export interface HookFlags {
  policy?: string[];
  plugin?: string[];
  log?: string;
  from?: string;
  /** For an installed hook: the file of guarded projects, the session's folder, and the guards that hold there. */
  gate?: { list: string; session: string; projects: GuardedProject[] };
}

export const SILENCE: Answer = { decision: undefined, reply: {} };

/**
 * Loads the plugins and policies into this process, and answers an event. A failure is an answer too.
 *
 * @param onPlugins - Is told of the plugins before any policy is loaded.
 */
export async function judge(
  line: JsonObject,
  flags: HookFlags,
  onPlugins?: (plugins: readonly Plugin[]) => void,
): Promise<Answer> {
  const { gate } = flags;
  // The agent may have been started with another configuration folder than `install` was.
  if (gate) LOADED_FILES.add(dirname(gate.list));
  let plugins: Plugin[] = [];
  try {
    plugins = await loadEach(flags.plugin, loadPlugin, gate?.projects);
    if (flags.log !== undefined && !flags.policy && givesDialectsOnly(plugins)) return SILENCE;
    onPlugins?.(plugins);
    const policies = await loadEach(flags.policy, loadPolicy, gate?.projects);
    const all = [...plugins, ...policies];
    const answer = beforeDeadline(() => answerTo(line, composeWithPolicy(all), flags.from, gate?.session));
    return answer ?? SILENCE;
  } catch (error) {
    return answerToFailure(causeOf(error), { guards: true, line, plugins, from: flags.from });
  }
}

async function loadEach(
  specifiers: readonly string[] = [],
  load: typeof loadPlugin,
  projects: readonly GuardedProject[] = [],
): Promise<Plugin[]> {
  const plugins: Plugin[] = [];
  // A pack is loaded before the promise is returned, so the deadline holds for all of that.
  for (const specifier of specifiers)
    plugins.push(rootedIn(projects, specifier, await beforeDeadline(() => load(specifier))));
  return plugins;
}

function givesDialectsOnly(plugins: readonly Plugin[]): boolean {
  const givesPolicy = plugins.some(({ controlPolicies }) => controlPolicies?.length);
  return !givesPolicy && plugins.some(({ eventDialects }) => eventDialects?.length);
}
