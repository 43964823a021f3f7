/** The start of every MCP tool's name in Claude Code: `mcp__server__tool`. */
export const MCP_PREFIX = "mcp__";

/** Stands between the server and the tool in such a name. */
export const MCP_SEPARATOR = "__";
