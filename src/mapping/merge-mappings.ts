import type { MappedTool, MappingContext, ToolCall, ToolMapping, ToolResult, Translation } from "./tool-mapping";
import { refuseMissingTool, translated } from "./translation";

/** All the mappings of one host, as one. */
export interface HostMapping extends ToolMapping {
  /** The host's name for one of Claude's tools. An unknown name stays. */
  toHostName(name: string): string;
  /** Claude's name for one of the host's tools. An unknown name stays. */
  toClaudeName(name: string): string;
}

/** The mapping that translates a tool, and its first entry for that tool. */
interface Owner {
  mapping: ToolMapping;
  tool?: MappedTool;
}

/** Merges the mappings of one host by tool. The later one wins a tool. */
export function mergeMappings(host: string, mappings: readonly ToolMapping[]): HostMapping {
  const outward = new Map<string, Owner>();
  const back = new Map<string, Owner>();
  for (const mapping of mappings) {
    for (const name of Object.keys(mapping.hostOnly ?? {})) back.set(name, { mapping });
    for (const tool of mapping.tools) {
      const isSecondWay = outward.get(tool.claude)?.mapping === mapping;
      if (tool.oneWay !== "toClaude" && !isSecondWay) outward.set(tool.claude, { mapping, tool });
      if (tool.oneWay === "toHost") continue;
      for (const name of [tool.host, ...(tool.aliases ?? [])]) back.set(name, { mapping, tool });
    }
  }
  const mcpNamer = mappings.findLast((mapping) => mapping.profiles?.includes("mcp-names"));
  const waysOut = [...outward].flatMap(([name, { mapping }]) =>
    mapping.tools.filter(({ claude, oneWay }) => claude === name && oneWay !== "toClaude"),
  );
  const onlyBack = mappings.flatMap((mapping) =>
    mapping.tools.filter((tool) => tool.oneWay === "toClaude" && back.get(tool.host)?.mapping === mapping),
  );
  const hostOnly = mappings.flatMap((mapping) =>
    Object.entries(mapping.hostOnly ?? {}).filter(([name]) => !back.get(name)?.tool),
  );
  const harmless = mappings.flatMap((mapping) => Object.entries(mapping.harmless ?? {}));

  function toHost(call: ToolCall, context?: MappingContext): Translation {
    const owner = outward.get(call?.name);
    if (owner) return owner.mapping.toHost(call, context);
    return refuseMissingTool(call, context) ?? mcpNamer?.toHost(call, context) ?? translated([call]);
  }

  function toClaude(call: ToolCall, context?: MappingContext): Translation {
    return (back.get(call?.name)?.mapping ?? mcpNamer)?.toClaude(call, context) ?? translated([call]);
  }

  function resultToClaude(call: ToolCall, result: ToolResult, context?: MappingContext): ToolResult {
    return outward.get(call?.name)?.mapping.resultToClaude?.(call, result, context) ?? result;
  }

  return {
    host,
    tools: [...waysOut, ...onlyBack],
    paths: mappings.findLast(({ paths }) => paths)?.paths,
    ...(hostOnly.length > 0 && { hostOnly: Object.fromEntries(hostOnly) }),
    ...(harmless.length > 0 && { harmless: Object.fromEntries(harmless) }),
    ...(mappings.some(({ typingIsUnseen }) => typingIsUnseen) && { typingIsUnseen: true }),
    ...(mcpNamer?.mcpNames && { mcpNames: mcpNamer.mcpNames }),
    profiles: [...new Set(mappings.flatMap((mapping) => mapping.profiles ?? []))],
    toHost,
    toClaude,
    resultToClaude,
    toHostName: (name) => outward.get(name)?.tool?.host ?? toHost({ name, input: {} }).calls[0]?.name ?? name,
    toClaudeName: (name) => back.get(name)?.tool?.claude ?? toClaude({ name, input: {} }).calls[0]?.name ?? name,
  };
}
