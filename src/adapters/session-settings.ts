import { delimiter, resolve } from "node:path";
import { createToolpact, installedGuard, loadPlugin, loadPolicy, type Installed, type Toolpact } from "../index";

/** The variables of a host's process. */
export type Environment = Record<string, string | undefined>;

/** What guards a session: all that `install` has set for its project, and all that the variables name. */
export class SessionSettings {
  /** The policies, as they were named. Those of the project are there once `load` has read the list. */
  readonly policies = new Set<string>();
  /** The logs. Each is there once, however often it is named, and even if a policy then fails to load. */
  readonly logs = new Set<string>();
  /** The plugins that `TOOLPACT_PLUGINS` names. */
  readonly plugins: string[];

  constructor(
    private readonly env: Environment,
    private readonly cwd: string,
    private readonly installed: Installed,
  ) {
    this.plugins = (env.TOOLPACT_PLUGINS ?? "").split(delimiter).filter(Boolean);
    if (env.TOOLPACT_POLICY) this.policies.add(env.TOOLPACT_POLICY);
    if (env.TOOLPACT_LOG) this.logs.add(resolve(cwd, env.TOOLPACT_LOG));
  }

  /** An instance with all the plugins and policies. */
  async load(): Promise<Toolpact> {
    const { env, cwd } = this;
    const project = installedGuard(this.installed, cwd);
    for (const policy of project.policies) this.policies.add(policy);
    for (const log of project.logs) this.logs.add(log);
    const plugins = await Promise.all(this.plugins.map((specifier) => loadPlugin(specifier, cwd)));
    if (env.TOOLPACT_POLICY) plugins.push(await loadPolicy(env.TOOLPACT_POLICY, cwd));
    return createToolpact({ plugins: [...plugins, ...(await project.load())] });
  }
}
