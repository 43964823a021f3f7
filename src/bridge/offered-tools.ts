import { MCP_PREFIX, MCP_SEPARATOR } from "../conversation/mcp-name";
import type { JsonObject } from "../json/record";
import type { ToolMapping } from "../mapping/tool-mapping";
import { translated } from "../mapping/translation";
import type { HostTool } from "./host-message";

/** The CLI's tools whose calls may be sent to the host instead. The others keep state inside the CLI. */
const ALIASABLE = ["Read", "Write", "Edit", "Bash", "Grep", "Glob", "WebFetch", "WebSearch", "NotebookEdit"];

/** The most that the CLI lets an MCP tool ask for. Past its limit, it swaps a result for a preview. */
export const MAX_RESULT_CHARS = 500_000;

const legal = (name: string) => name.replace(/[^\w-]/g, "_");

/** A host's tools as the CLI sees them: an MCP server, and Claude's own names as aliases for its tools. */
export class OfferedTools {
  readonly server: string;
  /** From Claude's name to the MCP name. */
  readonly aliases: Record<string, string>;
  /** The host's mapping, which also knows the MCP names. */
  readonly mapping: ToolMapping;
  private readonly byMcpName = new Map<string, HostTool>();

  constructor(host: ToolMapping, tools: readonly HostTool[]) {
    this.server = legal(host.host);
    const mcpNames = new Map<string, string>();
    for (const tool of tools) {
      let name = this.prefix + legal(tool.name);
      while (this.byMcpName.has(name)) name += "_";
      this.byMcpName.set(name, tool);
      mcpNames.set(tool.name, name);
    }
    this.aliases = {};
    for (const tool of host.tools) {
      const mcpName = mcpNames.get(tool.host);
      if (mcpName === undefined || tool.oneWay === "toClaude" || !ALIASABLE.includes(tool.claude)) continue;
      // Of two ways to the host, the mapping takes the first that is switched on.
      this.aliases[tool.claude] ??= mcpName;
    }
    this.mapping = {
      host: host.host,
      tools: host.tools,
      toHost: (call, context) => {
        const tool = this.byMcpName.get(call.name);
        return tool ? translated([{ ...call, name: tool.name }]) : host.toHost(call, context);
      },
      toClaude: (call, context) => {
        const translation = host.toClaude(call, context);
        const isClaudes =
          translation.calls.length > 0 && translation.calls.every(({ name }) => ALIASABLE.includes(name));
        return isClaudes ? translation : translated([{ ...call, name: mcpNames.get(call.name) ?? legal(call.name) }]);
      },
    };
  }

  /** Whether a name is one of the server's. */
  isMcpName(name: string): boolean {
    return this.byMcpName.has(name);
  }

  /** The answer to `tools/list`. */
  list(): JsonObject[] {
    return [...this.byMcpName].map(([name, { description = "", parameters }]) => ({
      name: name.slice(this.prefix.length),
      description,
      inputSchema: { type: "object", ...parameters },
      _meta: { "anthropic/maxResultSizeChars": MAX_RESULT_CHARS, "anthropic/alwaysLoad": true },
    }));
  }

  private get prefix(): string {
    return MCP_PREFIX + this.server + MCP_SEPARATOR;
  }
}
