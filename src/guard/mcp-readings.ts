import type { Toolpact } from "../container/create-toolpact";
import { MCP_PREFIX, MCP_SEPARATOR, underscored } from "../conversation/mcp-name";
import { possibleMcpNames } from "../mapping/mcp-names";
import type { ToolCall, ToolMapping } from "../mapping/tool-mapping";
import type { Reading } from "./readings";

/** The names that a mapping knows on its host's side. */
export function hostNamesOf({ tools }: ToolMapping): string[] {
  return tools.flatMap((tool) => [tool.host, ...(tool.aliases ?? [])]);
}

/**
 * Adds to a call's own reading what it means as a tool of an MCP server: under each name that Claude may have for it,
 * and as what it maps to, if a plugin maps a host of the server's name.
 */
export function withMcpReadings(own: Reading, toolpact: Toolpact, mcpServers: string[] | undefined): Reading[] {
  const { call, mapping } = own;
  if (mapping && [...hostNamesOf(mapping), ...Object.keys(mapping.hostOnly ?? {})].includes(call.name)) return [own];

  const settled = mapping?.toClaude(call, { mcpServers }).calls[0]?.name ?? call.name;
  if (!settled.startsWith(MCP_PREFIX) && !mapping?.mcpNames) return [own];
  const naming = settled.startsWith(MCP_PREFIX) ? undefined : mapping?.mcpNames;
  const guessed = naming ? possibleMcpNames(call.name, naming) : [];
  const underGuessedNames = guessed.map((name): Reading => ({
    call: { ...call, name },
    isSure: false,
    isOtherName: true,
  }));
  const served = [settled, ...guessed]
    .filter((name) => name.startsWith(MCP_PREFIX))
    .flatMap((name) => servedReadings({ ...call, name }, toolpact, name === settled));
  if (served.length === 0) return [own, ...underGuessedNames];
  return [...served, { ...own, isOtherName: true }, ...underGuessedNames];
}

/** Only the exact name is sure: `my_box` may be another server than `my-box`. */
function servedReadings(call: ToolCall, toolpact: Toolpact, isSettled: boolean): Reading[] {
  const spelling = underscored(call.name);
  return toolpact.pluginHosts.flatMap((host) => {
    const prefix = MCP_PREFIX + host + MCP_SEPARATOR;
    if (!spelling.startsWith(underscored(prefix))) return [];
    const mapping = toolpact.mapping(host);
    return [...new Set(hostNamesOf(mapping))]
      .filter((name) => underscored(prefix + name) === spelling)
      .map((name) => ({ call: { ...call, name }, mapping, isSure: isSettled && prefix + name === call.name }));
  });
}
