import { MCP_PREFIX, MCP_SEPARATOR, underscored } from "../conversation/mcp-name";
import type { McpNaming } from "./mapping-pack";

/** The APIs take names of 128 characters at most, so no real server's name has more parts. */
const MAX_SERVER_PARTS = 64;

/** The host's name for one of Claude's MCP tools, if no other tool could have that name. */
export function mcpNameToHost(name: string, naming: McpNaming, servers?: readonly string[]): string | undefined {
  const parts = soleSplit(name, { prefix: MCP_PREFIX, separator: MCP_SEPARATOR }, servers);
  if (!parts || !/^[\w-]+$/.test(name)) return undefined;
  const [server, tool] = parts;
  if (naming.underscores) {
    const spelled = naming.prefix + underscored(server) + naming.separator + underscored(tool);
    const fits = spelled.length <= (naming.maxLength ?? Infinity);
    return fits && mcpNameToClaude(spelled, naming, servers) === name ? spelled : undefined;
  }
  const renamed = naming.prefix + server + naming.separator + tool;
  // `a_b` + `c` and `a` + `b_c` give one name, so a server whose name has the separator must be listed.
  const unique = servers?.includes(server) ? soleSplit(renamed, naming, servers) : !server.includes(naming.separator);
  return unique && renamed.length <= (naming.maxLength ?? Infinity) && !renamed.startsWith(MCP_PREFIX)
    ? renamed
    : undefined;
}

/** Claude's name for one of the host's MCP tools, if it can be split in only one way. */
export function mcpNameToClaude(name: string, naming: McpNaming, servers?: readonly string[]): string | undefined {
  if (naming.underscores) return fromUnderscored(name, naming, servers);
  // With no prefix, any tool such as `apply_patch` would look like an MCP tool.
  if (name.startsWith(MCP_PREFIX) || (naming.prefix === "" && !servers)) return undefined;
  const parts = soleSplit(name, naming, servers);
  return parts && MCP_PREFIX + parts.join(MCP_SEPARATOR);
}

function fromUnderscored(name: string, naming: McpNaming, servers: readonly string[] = []): string | undefined {
  const parts = soleSplit(name, naming, servers.map(underscored));
  if (!parts) return undefined;
  const [spelled, tool] = parts;
  const candidates = servers.filter((server) => underscored(server) === spelled);
  return candidates.length === 1 ? MCP_PREFIX + candidates[0] + MCP_SEPARATOR + tool : undefined;
}

/** Each name that Claude may have for one of the host's tools, if that is an MCP tool. */
export function possibleMcpNames(name: string, { prefix, separator }: McpNaming): string[] {
  if (!name.startsWith(prefix)) return [];
  const parts = name.slice(prefix.length).split(separator);
  return parts.slice(1, MAX_SERVER_PARTS + 1).map((_, index) => {
    const [server, tool] = [parts.slice(0, index + 1), parts.slice(index + 1)];
    return MCP_PREFIX + server.join(separator) + MCP_SEPARATOR + tool.join(separator);
  });
}

function soleSplit(
  name: string,
  { prefix, separator }: McpNaming,
  servers?: readonly string[],
): [string, string] | undefined {
  if (!name.startsWith(prefix)) return undefined;
  const rest = name.slice(prefix.length);
  const splits: [string, string][] = [];
  for (let at = rest.indexOf(separator, 1); at > 0 && splits.length < 2; at = rest.indexOf(separator, at + 1)) {
    const split: [string, string] = [rest.slice(0, at), rest.slice(at + separator.length)];
    if (split[1] !== "" && (!servers || servers.includes(split[0]))) splits.push(split);
  }
  return splits.length === 1 ? splits[0] : undefined;
}
