import type { Toolpact } from "../container/create-toolpact";
import { namedBy, type GuardedProject } from "../setup/guarded-projects";
import { toolpactWith } from "./options";

/**
 * An instance that also knows the agents which these projects were installed for. `known` was made from `plugins`, those
 * of the command line. A project's own plugins are loaded only if they must be, since one may have broken since.
 */
export async function withAgentsOf(
  projects: readonly GuardedProject[],
  known: Toolpact,
  plugins: readonly string[] = [],
): Promise<Toolpact> {
  const unknown = projects.filter(({ agent }) => !known.agents.some(({ name }) => name === agent));
  if (unknown.length === 0) return known;
  return toolpactWith([...new Set([...namedBy(unknown, "plugins"), ...plugins])]);
}
