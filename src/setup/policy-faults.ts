import type { Toolpact } from "../container/create-toolpact";

/** The denies and asks that can't match, with the hosts that an instance knows. Each is named with its policy. */
export function policyFaults(toolpact: Toolpact): string[] {
  function isHostTool(name: string): boolean {
    const mappings = toolpact.agents.flatMap(({ host }) => (host ? toolpact.mapping(host) : []));
    return mappings.some(
      ({ tools, hostOnly = {}, harmless = {} }) =>
        tools.some(({ host }) => host === name) || Object.hasOwn({ ...hostOnly, ...harmless }, name),
    );
  }

  return toolpact.policies.flatMap(([name, { ruleFaults = [], misspeltGuards = [] }]) => {
    const misspelt = misspeltGuards
      .filter(({ tools }) => !tools.some(isHostTool))
      .map(({ problem, tools }) => `${problem.replace(/[^?]$/, "$&.")} If a tool has that name, write "${tools[0]}*".`);
    return [...ruleFaults, ...misspelt].map((fault) => (fault.startsWith(`${name}: `) ? fault : `${name}: ${fault}`));
  });
}
