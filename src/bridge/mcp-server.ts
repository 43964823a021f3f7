import { isRecord, obtain, own, type JsonObject } from "../json/record";
import { errorResult, type CallResult } from "./claude-content";
import type { OfferedTools } from "./offered-tools";

/** A call of which only the result or only the request has come so far. */
type PendingCall = { result?: CallResult; reply?: (result: CallResult) => void };

/**
 * The host's tools as an MCP server. A call waits here for its result, or the result for its call: the CLI sends the
 * calls of one message one at a time, and the host answers them all at once. They are matched by id.
 */
export class McpServer {
  private readonly pending = new Map<string, PendingCall>();

  constructor(private readonly tools: OfferedTools) {}

  /** Takes a JSON-RPC message, and replies now or once the result is there. */
  receive(message: unknown, send: (reply: JsonObject) => void): void {
    const { id = 0, method, params } = isRecord(message) ? message : ({} as JsonObject);
    const answer = (result: JsonObject) => send({ jsonrpc: "2.0", id, result });
    if (method === "initialize") {
      const serverInfo = { name: this.tools.server, version: "1" };
      return answer({ protocolVersion: own(params, "protocolVersion"), capabilities: { tools: {} }, serverInfo });
    }
    if (method === "tools/list") return answer({ tools: this.tools.list() });
    if (method === "ping" || String(method).startsWith("notifications/")) return answer({});
    if (method !== "tools/call")
      return send({ jsonrpc: "2.0", id, error: { code: -32601, message: "Method not found" } });
    const reply = ({ content, isError }: CallResult) => answer({ content: content.map(mcpBlock), isError });
    const callId = own(own(params, "_meta"), "claudecode/toolUseId");
    if (typeof callId === "string") this.settle(callId, { reply });
    else reply(errorResult("The CLI gave this call no id, so the host's result can't be matched to it."));
  }

  /** Gives a call's result. */
  resolve(callId: string, result: CallResult): void {
    this.settle(callId, { result });
  }

  /** Drops a result that the CLI never asked for, so that it can't answer a later call with the same id. */
  forget(callId: string): void {
    this.pending.delete(callId);
  }

  private settle(callId: string, half: PendingCall): void {
    const { result, reply } = Object.assign(
      obtain(this.pending, callId, () => ({})),
      half,
    );
    if (!result || !reply) return;
    this.pending.delete(callId);
    reply(result);
  }
}

function mcpBlock(block: JsonObject): JsonObject {
  return block.type === "image"
    ? { type: "image", data: own(block.source, "data"), mimeType: own(block.source, "media_type") }
    : block;
}
