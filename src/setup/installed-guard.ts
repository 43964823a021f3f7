import type { Plugin } from "../container/plugin";
import { loadProjects, logsOf, projectsAround, readList } from "./guarded-projects";

/** Says whose guard is meant. A module that `install` writes has one, as `installed`. */
export interface Installed {
  /** The agent's name. */
  agent: string;
  /** The file of guarded projects. The default is the user's. */
  list?: string;
}

/** What `install` has set for a session. Outside guarded projects, all of it is empty. */
export interface InstalledGuard {
  /** The policies' files, or their names if they are built in. */
  policies: string[];
  /** The files that each event belongs in. */
  logs: string[];
  /** Loads the plugins and the policies, for `createGuard`. */
  load(): Promise<Plugin[]>;
}

/**
 * What `install` has set for an agent's session that began in a folder. It is for an agent that loads toolpact into its
 * own process.
 *
 * @throws {@link toolpact/core!InputError | InputError} if the list of guarded projects can't be read.
 * @example
 * ```js
 * import { createGuard, installedGuard } from "toolpact";
 *
 * const { load, logs } = installedGuard({ agent: "my-agent" }, process.cwd());
 * const guard = createGuard({ plugins: await load() });
 * console.log(logs.length); // 0
 * ```
 */
export function installedGuard({ agent, list }: Installed, folder: string): InstalledGuard {
  const projects = projectsAround(readList(list), folder, agent);
  return {
    policies: projects.flatMap(({ policies }) => policies),
    logs: logsOf(projects),
    load: () => loadProjects(projects),
  };
}
