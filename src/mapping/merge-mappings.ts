import type { Direction, MappedTool, MappingContext, ToolCall, ToolMapping, Translation } from "./tool-mapping";
import { translated } from "./translation";

/** All the mappings of one host, as one. */
export interface HostMapping extends ToolMapping {
  /** The host's name for one of Claude's tools. An unknown name stays. */
  toHostName(name: string): string;
  /** Claude's name for one of the host's tools. An unknown name stays. */
  toClaudeName(name: string): string;
}

/** Merges the mappings of one host by tool. The later one wins a tool. */
export function mergeMappings(host: string, mappings: readonly ToolMapping[]): HostMapping {
  type Owner = { mapping: ToolMapping; tool: MappedTool };
  const owners = { toHost: new Map<string, Owner>(), toClaude: new Map<string, Owner>() };
  for (const mapping of mappings) {
    for (const tool of mapping.tools) {
      owners.toHost.set(tool.claude, { mapping, tool });
      for (const name of [tool.host, ...(tool.aliases ?? [])]) owners.toClaude.set(name, { mapping, tool });
    }
  }
  const mcpNamer = mappings.findLast((mapping) => mapping.profiles?.includes("mcp-names"));
  const translate = (direction: Direction, call: ToolCall, context?: MappingContext): Translation =>
    (owners[direction].get(call?.name)?.mapping ?? mcpNamer)?.[direction](call, context) ?? translated([call]);
  const unlistedName = (direction: Direction, name: string) =>
    translate(direction, { name, input: {} }).calls[0]?.name ?? name;

  return {
    host,
    tools: [...owners.toHost.values()].map(({ tool }) => tool),
    profiles: [...new Set(mappings.flatMap((mapping) => mapping.profiles ?? []))],
    toHost: (call, context) => translate("toHost", call, context),
    toClaude: (call, context) => translate("toClaude", call, context),
    toHostName: (name) => owners.toHost.get(name)?.tool.host ?? unlistedName("toHost", name),
    toClaudeName: (name) => owners.toClaude.get(name)?.tool.claude ?? unlistedName("toClaude", name),
  };
}
