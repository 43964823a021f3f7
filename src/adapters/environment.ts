import { delimiter } from "node:path";
import { createToolpact, loadPlugin, loadPolicy, type Toolpact } from "../index";

/** The variables of a host's process. */
export type Environment = Record<string, string | undefined>;

/** An instance with what `TOOLPACT_PLUGINS` and `TOOLPACT_POLICY` name. */
export async function toolpactOfEnvironment(env: Environment, cwd: string): Promise<Toolpact> {
  const specifiers = (env.TOOLPACT_PLUGINS ?? "").split(delimiter).filter(Boolean);
  const plugins = await Promise.all(specifiers.map((specifier) => loadPlugin(specifier, cwd)));
  if (env.TOOLPACT_POLICY) plugins.push(await loadPolicy(env.TOOLPACT_POLICY, cwd));
  return createToolpact({ plugins });
}
