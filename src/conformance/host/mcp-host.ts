import type { CallToolResult, Client } from "#mcp-client";
import type { JsonObject } from "../../json/record";
import type { ToolCall } from "../../mapping/tool-mapping";
import { causeOf } from "../../text/cause";
import { InputError } from "../../text/input-error";
import { anchorPaths } from "./anchor-paths";
import type { HostResult, HostSession, ListedTool } from "./host";
import { DEFAULT_HOST_TIMEOUT_MS, HostRunner } from "./host-runner";
import { McpTransport, type ServerCommand } from "./mcp-transport";

/** A tool, as an MCP server lists it. */
export interface McpTool extends ListedTool {
  inputSchema: JsonObject;
}

/** What the sessions of one run know of their server. */
interface Server extends ServerCommand {
  /** The time that it gets to answer `server/discover`. */
  probeMs: number;
  /** It speaks a revision before 2026-07-28, which starts with `initialize`, so it is not probed again. */
  isLegacy?: boolean;
}

const GRACE_MS = 2000;
/** The runner has the time limits, so the client's own is as long as a timer can be. */
const NO_LIMIT = { timeout: 2 ** 31 - 1 };

const library = () => require("#mcp-client") as typeof import("#mcp-client");

/** The tools of an MCP server on stdio, which is started in an empty scratch folder. Throws an `InputError`. */
export async function listMcpTools(command: string): Promise<McpTool[]> {
  return (await mcpRunner(command).tools()) as McpTool[];
}

/** An MCP server on stdio, as a host. */
export function mcpRunner(command: string, timeoutMs = DEFAULT_HOST_TIMEOUT_MS): HostRunner {
  if (command.trim() === "") throw new InputError("--mcp", "give the command that starts the server");
  // The probe must leave time for `initialize`, and both steps of the shutdown must fit in the limit.
  const third = Math.min(timeoutMs, NO_LIMIT.timeout) / 3;
  const server = { command: anchorPaths(command, process.cwd()), probeMs: third, graceMs: Math.min(GRACE_MS, third) };
  return new HostRunner((folder) => new McpSession(server, folder), `--mcp ${command}`, timeoutMs);
}

class McpSession implements HostSession {
  private transport?: McpTransport;
  private client?: Promise<Client>;

  constructor(
    private readonly server: Server,
    private readonly cwd: string,
  ) {}

  async listTools(): Promise<McpTool[]> {
    const client = await this.connected();
    const { tools } = await client.listTools(undefined, NO_LIMIT).catch((error: unknown) => this.fail(error));
    return tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  }

  async call({ name, input }: ToolCall): Promise<HostResult> {
    const client = await this.connected();
    const started = performance.now();
    const result = await client.callTool({ name, arguments: input }, NO_LIMIT).then(hostResultOf, (error: unknown) => {
      // Many servers report a tool's own failure as an error of the protocol.
      return error instanceof library().ProtocolError ? { content: error.message, isError: true } : this.fail(error);
    });
    return { ...result, durationMs: performance.now() - started };
  }

  async close(): Promise<void> {
    await this.transport?.close();
  }

  private connected(): Promise<Client> {
    this.client ??= this.connect(this.server.isLegacy ? "legacy" : "auto")
      .catch((error: unknown) => {
        // Some older servers exit at any request that comes before `initialize`.
        if (this.server.isLegacy || !this.transport?.ending) throw error;
        return this.connect("legacy");
      })
      .catch((error: unknown) =>
        this.fail(error, "\nIt is started in a scratch folder: try absolute paths in the command."),
      );
    return this.client;
  }

  private async connect(mode: "auto" | "legacy"): Promise<Client> {
    const versionNegotiation = { mode, probe: { timeoutMs: this.server.probeMs } };
    const client = new (library().Client)({ name: "toolpact", version: "1" }, { versionNegotiation });
    this.transport = new McpTransport(this.server, this.cwd);
    await client.connect(this.transport, NO_LIMIT);
    this.server.isLegacy = client.getProtocolEra() === "legacy";
    return client;
  }

  /** If the server has exited, its last words say more than the client's error. */
  private fail(error: unknown, hint = ""): never {
    const ending = this.transport?.ending;
    throw new Error(ending ? `the server ${ending}${hint}` : causeOf(error).replace(/\s+/g, " "), { cause: error });
  }
}

function hostResultOf({ content, structuredContent, isError }: CallToolResult): HostResult {
  const texts = content.flatMap((block) => {
    if (block.type === "text") return block.text;
    return block.type === "resource" && "text" in block.resource ? block.resource.text : [];
  });
  // A server should repeat its structured content as text, but need not.
  if (texts.length === 0 && structuredContent !== undefined) texts.push(...textsOf(structuredContent));
  return { content: texts.join("\n"), isError: isError === true, data: { content, structuredContent } };
}

/** Each value on a line of its own. As JSON, a file's quotes and line breaks would be escaped, and so not be found. */
function textsOf(value: unknown): string[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsOf) : [String(value)];
}
