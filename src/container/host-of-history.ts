import type { StoredHistory } from "../history/stored-history";
import { requestFacts } from "../history/traits-for";
import type { Toolpact } from "./create-toolpact";

/** The mapping of a history's tools: its format's, or that of the agent which its document names. Undefined for Claude's. */
export function hostOfHistory({ format, body }: StoredHistory, toolpact: Toolpact): string | undefined {
  const named = requestFacts(format, body).agent;
  if (named === undefined) return format.host;
  const isNamed = (name: string) => plain(name) === plain(named);
  const agent = toolpact.agents.find(({ name, title, program }) => [name, title, program].some(isNamed));
  return agent ? agent.host : (toolpact.pluginHosts.find(isNamed) ?? format.host);
}

/** Producers differ in the case and the separators of an agent's name. */
function plain(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}
