import { isRecord, own, type JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { InputError } from "../../text/input-error";
import { Peer } from "../harness/peer";
import { anchorPaths } from "./anchor-paths";
import type { HostResult, HostSession, ListedTool } from "./host";
import { HostRunner } from "./host-runner";

/** A tool, as an MCP server lists it. */
export interface McpTool extends ListedTool {
  inputSchema: JsonObject;
}

const INITIALIZE = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "toolpact", version: "1" } };
const METHOD_NOT_FOUND = { code: -32601, message: "Method not found" };

/** The tools of an MCP server on stdio, which is started in an empty scratch folder. Throws an `InputError`. */
export async function listMcpTools(command: string): Promise<McpTool[]> {
  return (await mcpRunner(command).tools()) as McpTool[];
}

/** An MCP server on stdio, as a host. */
export function mcpRunner(command: string, timeoutMs?: number): HostRunner {
  if (command.trim() === "") throw new InputError("--mcp", "give the command that starts the server");
  const anchored = anchorPaths(command, process.cwd());
  return new HostRunner((folder) => new McpSession(anchored, folder), `--mcp ${command}`, timeoutMs);
}

class McpSession implements HostSession {
  private readonly peer: Peer;
  private ready?: Promise<void>;

  constructor(command: string, cwd: string) {
    // The server starts anew for each case, so its greetings on stderr are shown only if it exits.
    this.peer = new Peer(
      { command },
      { cwd, isQuiet: true, read: (message, isAwaited) => this.read(message, isAwaited) },
    );
  }

  async listTools(): Promise<McpTool[]> {
    await this.initialize();
    const tools: McpTool[] = [];
    let cursor: unknown;
    do {
      const page = resultOf("tools/list", await this.request("tools/list", { cursor }));
      if (!Array.isArray(page.tools) || !page.tools.every((tool) => isRecord(own(tool, "inputSchema"))))
        throw new Error(`tools/list: expected tools that each have an inputSchema, got ${shown(page)}`);
      for (const { name, description, inputSchema } of page.tools as McpTool[])
        tools.push({ name, description, inputSchema });
      cursor = page.nextCursor;
    } while (cursor);
    return tools;
  }

  async call({ name, input }: { name: string; input: JsonObject }): Promise<HostResult> {
    await this.initialize();
    const started = performance.now();
    const response = await this.request("tools/call", { name, arguments: input });
    const durationMs = performance.now() - started;
    // Many servers report a tool's own failure as an error of the protocol.
    if (response.error) return { content: String(own(response.error, "message")), isError: true, durationMs };
    const { content, isError } = resultOf("tools/call", response);
    if (!Array.isArray(content)) throw new Error(`tools/call: expected a list as content, got ${shown(content)}`);
    const texts = content.map((block) => own(block, "text") ?? own(own(block, "resource"), "text"));
    return {
      content: texts.filter((text) => typeof text === "string").join("\n"),
      isError: isError === true,
      data: response.result,
      durationMs,
    };
  }

  close(): void {
    this.peer.kill();
  }

  private initialize(): Promise<void> {
    this.ready ??= this.request("initialize", INITIALIZE).then((response) => {
      resultOf("initialize", response);
      this.peer.write({ jsonrpc: "2.0", method: "notifications/initialized" });
    });
    return this.ready;
  }

  private async request(method: string, params: JsonObject): Promise<JsonObject> {
    const { reply } = await this.peer.send({ jsonrpc: "2.0", method, params });
    if (reply && "result" in reply) return reply.result as JsonObject;
    const hint =
      method === "initialize" ? "\nIt is started in a scratch folder: try absolute paths in the command." : "";
    throw new Error(`the server ${reply?.error}${hint}`);
  }

  /** A server numbers its own requests, so one of them may have the id that is awaited. */
  private read(message: JsonObject, isAwaited: boolean): { result: JsonObject } | undefined {
    const { id, method } = message;
    if (method === undefined) return isAwaited ? { result: message } : undefined;
    if (id !== undefined)
      this.peer.write({ jsonrpc: "2.0", id, ...(method === "ping" ? { result: {} } : { error: METHOD_NOT_FOUND }) });
    return undefined;
  }
}

function resultOf(method: string, { result, error }: JsonObject): JsonObject {
  if (isRecord(result)) return result;
  throw new Error(`${method}: the server answered ${shown(error ?? result)}`);
}
