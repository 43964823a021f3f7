import { isDeepStrictEqual } from "node:util";
import type { BridgeEvent } from "../../bridge/index";
import type { Decision, GuardedCall, ToolCall } from "../../index";
import type { Environment } from "../session-settings";
import { HostCalls } from "../host-calls";
import { Approvals } from "./approvals";
import type { PiBlock, PiCallEvent, PiEvents, PiSession } from "./pi-api";
import { UserDisplay } from "./user-display";

/** The ToolMapping of pi's tools. */
export const HOST = "pi";

/** Hands the calls of one pi session to the guard, whichever provider or tool made them. */
export class PiSessionCalls {
  readonly calls: HostCalls;
  readonly display: UserDisplay;
  /** Asks the user. Undefined where pi has no prompt. */
  readonly approve: ((call: ToolCall, decision: Decision) => Promise<boolean>) | undefined;
  /** Aborts with the current turn, and takes an open prompt away. */
  signal: AbortSignal | undefined;
  private readonly sessionId: string | undefined;
  /** The calls that the bridge has let through and pi has yet to run, by id. */
  private readonly cleared = new Map<string, { call: ToolCall; decision?: Decision }>();
  private hasWarned = false;

  constructor(env: Environment, session: PiSession, list?: string) {
    const { hasUI, ui, cwd } = session;
    const approvals = new Approvals();
    this.approve = hasUI && ui ? (call, decision) => approvals.ask(ui, call, decision, this.signal) : undefined;
    this.calls = new HostCalls(env, cwd, { host: HOST, approve: this.approve }, list);
    this.display = new UserDisplay(session);
    this.sessionId = session.sessionManager?.getSessionId();
  }

  /** Tells the user, once in a session, where the policy may not guard what they think. */
  async warnOfPolicy(): Promise<void> {
    if (this.hasWarned) return;
    this.hasWarned = true;
    // A policy that can't be loaded refuses each call, and gives its reason then.
    const toolpact = await this.calls.toolpact().catch(() => undefined);
    for (const warning of toolpact?.policy.warnings ?? []) this.display.tell(`toolpact: ${warning}`, "warning");
  }

  /** Takes note of what the bridge has judged, so that nobody is asked twice and no rewrite is made twice. */
  async onBridgeEvent(event: BridgeEvent): Promise<void> {
    this.display.endWait();
    if (event.type === "toolcall_end" && typeof event.toolCall.arguments !== "string") {
      const call = { name: event.toolCall.name, input: structuredClone(event.toolCall.arguments) };
      this.cleared.set(event.toolCall.id, { call, decision: event.decision });
    }
    // pi never hears of a call that the bridge refused.
    if (event.type === "toolcall_settled" && event.call.result) {
      const { id, name, input, result } = event.call;
      this.cleared.delete(id);
      const call = { id, session_id: this.sessionId, name, input };
      await this.calls.start(call, event.decision);
      await this.calls.end(call, result.isError, String(result.content));
    }
  }

  onStart(event: PiEvents["tool_execution_start"]): void {
    this.calls.announce(this.callOf(event, event.args));
  }

  async onCall(event: PiEvents["tool_call"], signal?: AbortSignal): Promise<PiBlock | undefined> {
    this.signal = signal;
    const call = this.callOf(event, event.input);
    const cleared = this.cleared.get(event.toolCallId);
    this.cleared.delete(event.toolCallId);
    if (cleared && (await this.areAlike(cleared.call, call))) {
      await this.calls.start(call, cleared.decision);
      return undefined;
    }
    const decision = await this.calls.admit(call);
    return decision?.behavior === "deny" ? { block: true, reason: decision.message! } : undefined;
  }

  onEnd({ toolCallId, result, isError }: PiEvents["tool_execution_end"]): Promise<void> {
    const text = (result?.content ?? []).flatMap((block) => block.text ?? []).join("\n");
    return this.calls.end({ id: toolCallId, session_id: this.sessionId }, isError, text);
  }

  onStop(): Promise<void> {
    this.cleared.clear();
    return this.calls.stop(this.sessionId);
  }

  private callOf({ toolCallId, toolName, parentToolCallId }: PiCallEvent, input: ToolCall["input"]): GuardedCall {
    return { id: toolCallId, session_id: this.sessionId, parent: parentToolCallId, name: toolName, input };
  }

  /** pi respells some arguments, which changes nothing that a policy sees. Another extension may change anything. */
  private async areAlike(one: ToolCall, other: ToolCall): Promise<boolean> {
    const mapping = (await this.calls.toolpact()).mapping(HOST);
    const asJudged = ({ name, input }: ToolCall) => {
      const { calls } = mapping.toClaude({ name, input }, { cwd: this.calls.cwd });
      return calls.length > 0 ? calls : [{ name, input }];
    };
    return isDeepStrictEqual(asJudged(one), asJudged(other));
  }
}
