import { blocksOf } from "../conversation/entry";
import { MCP_PREFIX } from "../conversation/mcp-name";
import type { Guard } from "../guard/guard";
import { isRecord, nonEmpty, own, type JsonObject } from "../json/record";
import type { MappingContext } from "../mapping/tool-mapping";
import type { Decision } from "../policy/control-policy";
import type { AnswerEvent } from "./answer";
import type { BridgeEvent, BridgeNotice, DoneEvent, ToolCallEndEvent } from "./bridge-event";
import { errorResult, type CallResult, type ClaudeMessage } from "./claude-content";
import type { Launch } from "./cli-launch";
import { noticeOf } from "./cli-notice";
import { CliProcess } from "./cli-process";
import { handleControlRequest, respond, TOOL_EXECUTION_DENIED_MESSAGE } from "./control-protocol";
import { CostMeter } from "./cost-meter";
import { Draft } from "./draft";
import { createEventBridge, noUsage, type EventBridge } from "./event-bridge";
import { hostCallsOf } from "./host-calls";
import type { SettledCall } from "./host-message";
import { McpServer } from "./mcp-server";
import type { OfferedTools } from "./offered-tools";

/** The first version that is documented to take `client_composed`. Older ones are taken to ignore aliases too. */
const FIRST_CURRENT_VERSION = "2.1.248";

const STALE = "The CLI has failed a call that the host has.";

const WITHDRAWN = "The message that made this call was refused.";

/** What a session works with. */
export interface SessionParts {
  tools: OfferedTools;
  context: MappingContext;
  /** The model may call a tool by Claude's name or by the host's, so there is a guard for each. */
  guards: Record<"claude" | "host", Guard>;
  silenceMs: number;
  onNotice?(notice: BridgeNotice): void;
}

/** One CLI process, over as many turns as the host's history follows it. */
export class Session {
  readonly process: CliProcess;
  /** An old CLI knows a tool only by the name that is offered. */
  private ignoresAliases = false;
  /** The host has a call that the CLI has failed. Its result must reach the model through a new process. */
  private hasDeniedHostCall = false;
  private isReading = false;
  private hasListedTools = false;
  /** When the wait that the CLI has declared ends, by `performance.now()`. */
  private waitEndsAt = 0;
  private readonly server: McpServer;
  private readonly events: EventBridge;
  private readonly settled = new Map<unknown, SettledCall>();
  /** The settled calls for which the CLI gives the model words of its own, which a replay must repeat. */
  private readonly withdrawn = new WeakSet<SettledCall>();
  private readonly cost: CostMeter;

  constructor(
    launch: Launch,
    private readonly parts: SessionParts,
  ) {
    const { tools, context } = parts;
    this.server = new McpServer(tools);
    this.events = createEventBridge(tools.mapping, context);
    this.process = new CliProcess(launch, (line) => {
      if (line.type !== "control_request") return false;
      this.onControlRequest(line);
      return true;
    });
    this.cost = new CostMeter(this.process);
    const request = { subtype: "initialize", sdkMcpServers: [tools.server], toolAliases: tools.aliases };
    this.process.send({ type: "control_request", request_id: "initialize", request });
  }

  /** Sends messages, of which only the last is to be answered. Sent all at once, the CLI would reorder them. */
  async send(messages: readonly ClaudeMessage[]): Promise<void> {
    for (const message of messages) {
      const isHistory = message !== messages.at(-1);
      if (message.role === "assistant") {
        this.process.send({ type: "assistant", message });
        continue;
      }
      this.process.send({ type: "user", message, client_composed: true, ...(isHistory && { shouldQuery: false }) });
      if (isHistory) await this.awaitAcknowledgement();
    }
  }

  /** The CLI acknowledges a message of the history with a result. One that asks the model instead is too old. */
  private async awaitAcknowledgement(): Promise<void> {
    for (;;) {
      const { type } = await this.nextLine();
      if (type === "result") return;
      if (type === "stream_event")
        throw new Error("This Claude Code CLI is too old to take up a turn in its middle. Upgrade it.");
    }
  }

  /** Gives the CLI the result of one of the model's calls. */
  resolve(id: string, result: CallResult): void {
    this.server.resolve(id, result);
  }

  /** Reads until the model has answered, or has made calls for the host. */
  async *read(): AsyncGenerator<BridgeEvent> {
    const draft = new Draft();
    let last: DoneEvent = { type: "done", reason: "stop", stopReason: null, usage: noUsage() };
    const done = (reason: DoneEvent["reason"]): DoneEvent => {
      this.isReading = false;
      if (this.hasDeniedHostCall) this.process.stop(STALE);
      const message = { role: "assistant" as const, content: draft.answer.content, stopReason: reason };
      const costUsd = this.cost.take();
      return { ...last, reason, message, ...(costUsd !== undefined && { costUsd }) };
    };
    this.isReading = true;
    for (;;) {
      const line = await this.nextLine();
      for (const streamed of draft.follow(line, this.events.push(line))) {
        if (streamed.type === "error") throw new Error(streamed.message);
        if (streamed.type !== "done") {
          const events = streamed.type === "toolcall_end" ? await this.route(streamed) : [streamed];
          for (const event of events) yield draft.add(event as AnswerEvent);
          continue;
        }
        last = { ...streamed, usage: { ...streamed.usage, output: last.usage.output + streamed.usage.output } };
        if (streamed.stopReason === "refusal") yield* this.withdrawCalls(draft);
        if (draft.answer.calls.length === 0) continue;
        await this.cost.refresh();
        return yield done("toolUse");
      }
      if (line.type !== "result") continue;
      // CLI 2.1.63 takes a prompt that starts with a slash for a command of its own.
      if (!draft.hasBegun)
        throw new Error(
          `The Claude Code CLI ended the turn with no answer from the model. ${nonEmpty(line.result) ?? ""}`.trim(),
        );
      return yield done(last.reason === "length" ? "length" : "stop");
    }
  }

  /** No call of a refused message runs. The CLI tells the model so and lets it go on, or it gives up. */
  private *withdrawCalls(draft: Draft): Generator<BridgeEvent> {
    if (draft.apiError) throw new Error(`The model's answer was refused. ${draft.apiError}`);
    for (const { contentIndex, original, decision } of draft.callsForHost) {
      const call = { ...original, result: { content: WITHDRAWN, isError: true } };
      this.settled.set(call.id, call);
      this.withdrawn.add(call);
      this.server.resolve(call.id, errorResult(WITHDRAWN));
      yield draft.add({ type: "toolcall_settled", contentIndex, call, ...(decision && { decision }) });
    }
  }

  private async nextLine(): Promise<JsonObject> {
    const line = await this.process.next(this.parts.silenceMs, Math.max(0, this.waitEndsAt - performance.now()));
    this.cost.note(line);
    const notice = noticeOf(line);
    if (notice) this.parts.onNotice?.(notice);
    if (notice?.waitMs) this.waitEndsAt = performance.now() + notice.waitMs;
    if (line.type === "stream_event") this.waitEndsAt = 0;
    if (line.type === "system" && line.subtype === "init") {
      this.process.removeFiles();
      if (Array.isArray(line.tools)) this.reportMissingTools(line.tools);
      const version = nonEmpty(line.claude_code_version) ?? FIRST_CURRENT_VERSION;
      this.ignoresAliases ||= version.localeCompare(FIRST_CURRENT_VERSION, "en", { numeric: true }) < 0;
    }
    if (line.type === "control_response" && own(line.response, "subtype") === "error") {
      throw new Error(`The Claude Code CLI refused to start: ${String(own(line.response, "error"))}`);
    }
    for (const { tool_use_id, content, is_error } of blocksOf(line, "user", "tool_result")) {
      const call = this.settled.get(tool_use_id);
      if (!call) continue;
      if (!call.result || this.withdrawn.has(call)) call.result = { content, isError: is_error === true };
      this.settled.delete(tool_use_id);
      this.server.forget(call.id);
    }
    return line;
  }

  /** The CLI leaves out, in silence, a tool whose schema the API would reject. It lists its tools at each prompt. */
  private reportMissingTools(listed: unknown[]): void {
    if (this.hasListedTools) return;
    this.hasListedTools = true;
    for (const name of this.parts.tools.missingFrom(listed)) {
      const message = `The Claude Code CLI does not offer the tool ${name} to the model. Check its schema.`;
      this.parts.onNotice?.({ kind: "remark", message });
    }
  }

  /** Decides what becomes of a call: the host's calls, or one that is settled without the host. */
  private async route({ contentIndex, toolCall, original, refusal }: ToolCallEndEvent): Promise<BridgeEvent[]> {
    // One call of the model's may become several of the host's. It is judged once, with the first, which keeps its id.
    if (toolCall.id !== original.id) return [];
    const { tools, context, guards } = this.parts;
    const settle = (reason?: string, decision?: Decision): BridgeEvent[] => {
      const call = { ...original, ...(reason !== undefined && { result: { content: reason, isError: true } }) };
      this.settled.set(call.id, call);
      this.server.resolve(call.id, errorResult(reason ?? TOOL_EXECUTION_DENIED_MESSAGE));
      return [{ type: "toolcall_settled", contentIndex, call, ...(decision && { decision }) }];
    };
    const isAlias = !this.ignoresAliases && Object.hasOwn(tools.aliases, original.name);
    if (!tools.isOffered(original.name) && !isAlias) return settle();
    if (typeof toolCall.arguments === "string") return settle(refusal);
    const { call: meant, hostName } = tools.meaningOf(original);
    // A host's tool is offered under an MCP name, and a rule may use either.
    const asHosts = hostName === undefined ? undefined : await guards.host.judge({ ...meant, name: hostName });
    const decision = asHosts ?? (await guards.claude.judge(meant));
    if (decision?.behavior === "deny") return settle(decision.message, decision);
    const narrowed =
      hostName === undefined
        ? guards.claude.narrow(meant, decision)
        : guards.host.narrow({ ...meant, name: hostName }, decision);
    const input = narrowed ?? decision?.updatedInput ?? meant.input;
    const forHost = hostCallsOf(original, tools.mapping, context, { name: original.name, input });
    if (forHost.kind === "refused") return settle(forHost.reason, decision);
    return forHost.calls.map((call) => ({
      type: "toolcall_end",
      contentIndex,
      toolCall: call,
      original,
      ...(decision && { decision }),
    }));
  }

  private onControlRequest(message: JsonObject): void {
    const { request, request_id } = message;
    if (own(request, "subtype") === "mcp_message") {
      return this.server.receive(own(request, "message"), (mcp_response) =>
        respond(this.process, request_id, { subtype: "success", response: { mcp_response } }),
      );
    }
    const name = nonEmpty(own(request, "tool_name")) ?? "";
    const input = own(request, "input");
    const isOffered = this.parts.tools.isOffered(name);
    if (isOffered && own(own(request, "mcp_server"), "name") === this.parts.tools.server) {
      // The call is judged on its way to the host. Here the CLI only asks whether it may wait for the result.
      handleControlRequest(message, this.process, { decide: () => ({ behavior: "allow" }) });
      return;
    }
    if (!name.startsWith(MCP_PREFIX) || isOffered || !isRecord(input)) {
      handleControlRequest(message, this.process);
      if (!isOffered || name.startsWith(MCP_PREFIX)) return;
      // The CLI did not say that this is the bridge's tool, so it may have meant its own, and was denied.
      this.hasDeniedHostCall = true;
      if (!this.isReading) this.process.stop(STALE);
      return;
    }
    // The tools of the user's own MCP servers run in the CLI, so this is the only place to judge them.
    void this.parts.guards.claude.judge({ name, input }).then((decision) => {
      handleControlRequest(message, this.process, { decide: () => decision ?? { behavior: "allow" } });
    });
  }
}
