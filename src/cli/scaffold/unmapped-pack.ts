import { listMcpTools } from "../../conformance/host/mcp-host";
import type { MappingPack } from "../../mapping/mapping-pack";

const NOT_MAPPED = "It is not mapped yet.";

/** A mapping pack that knows an MCP server's tools by their schemas, and says of each that it has no translation yet. */
export async function unmappedPack(name: string, command: string): Promise<MappingPack> {
  const tools = await listMcpTools(command);
  return {
    $schema: "./node_modules/toolpact/conformance/schemas/v1/mapping-pack.schema.json",
    apiVersion: 1,
    kind: "mapping",
    name,
    host: name.replace(/^toolpact-/, ""),
    tools: [],
    hostOnly: Object.fromEntries(tools.map((tool) => [tool.name, NOT_MAPPED])),
    hostSchemas: Object.fromEntries(tools.map((tool) => [tool.name, tool.inputSchema])),
  };
}
