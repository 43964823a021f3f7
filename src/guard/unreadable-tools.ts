import type { Toolpact } from "../container/create-toolpact";
import { own } from "../json/record";
import { isKnownTool } from "../policy/vocabulary";

/**
 * The tools among those that an agent offers its model which are neither mapped nor declared harmless. A rule can name
 * such a tool, but what its arguments mean is only guessed.
 *
 * @param host - The mapping that the names belong to. Undefined where they are Claude's.
 * @throws {@link InputError} if no plugin maps the host.
 * @example
 * ```js
 * import { createToolpact, unreadableTools } from "toolpact";
 *
 * const unreadable = unreadableTools(createToolpact(), "pi", ["bash", "deploy"]);
 * console.log(unreadable.join()); // deploy
 * ```
 */
export function unreadableTools(toolpact: Toolpact, host: string | undefined, names: readonly string[]): string[] {
  if (host === undefined) return names.filter((name) => !isKnownTool(name));
  const { tools, hostOnly, harmless } = toolpact.mapping(host);
  const mapped = tools.flatMap((tool) => (tool.oneWay === "toHost" ? [] : [tool.host, ...(tool.aliases ?? [])]));
  // A call to one of `hostOnly` is not waved through either: a person is asked.
  return names.filter((name) => !mapped.includes(name) && !own(hostOnly, name) && !own(harmless, name));
}
