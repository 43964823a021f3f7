/** The start of every MCP tool's name in Claude Code: `mcp__server__tool`. */
export const MCP_PREFIX = "mcp__";

/** Stands between the server and the tool in such a name. */
export const MCP_SEPARATOR = "__";

/** A name as the agents write it that keep only letters, digits and `_`. */
export function underscored(name: string): string {
  return name.replace(/\W/g, "_");
}
