import { isDeepStrictEqual } from "node:util";
import type { BridgeEvent } from "../../bridge/bridge-event";
import type { BridgeOptions } from "../../bridge/options";
import { claudeCalls } from "../../container/judge-call";
import { policyWarnings } from "../../container/policy-warnings";
import type { ToolCall } from "../../mapping/tool-mapping";
import type { Decision } from "../../policy/control-policy";
import type { LiveCall } from "../call-log";
import { ExtensionGuard } from "../extension-guard";
import type { Environment } from "../extension-settings";
import { Approvals } from "./approvals";
import type { PiBlock, PiCallEvent, PiEvents, PiSession } from "./pi-api";
import { UserDisplay } from "./user-display";

/** The ToolMapping of pi's tools. */
export const HOST = "pi";

/** Judges and logs the calls of one pi session, whichever provider or tool made them. */
export class SessionGuard {
  readonly guard: ExtensionGuard;
  readonly display: UserDisplay;
  private readonly approvals = new Approvals();
  private readonly sessionId: string | undefined;
  /** The calls that the bridge has let through and pi has yet to run, by id. */
  private readonly cleared = new Map<string, { call: ToolCall; decision?: Decision }>();
  private hasWarned = false;

  constructor(
    env: Environment,
    private readonly session: PiSession,
  ) {
    this.guard = new ExtensionGuard(env, session.cwd);
    this.display = new UserDisplay(session);
    this.sessionId = session.sessionManager?.getSessionId();
  }

  /** How to ask the user, or undefined where pi has no prompt. */
  asker(signal: () => AbortSignal | undefined): BridgeOptions["ask"] {
    const { hasUI, ui } = this.session;
    if (!hasUI || !ui) return undefined;
    return (request, decision) => this.approvals.ask(ui, request, decision, signal());
  }

  /** Tells the user, once in a session, where the policy may not guard what they think. */
  async warnOfPolicy(): Promise<void> {
    if (this.hasWarned) return;
    this.hasWarned = true;
    // A policy that can't be loaded refuses each call, and gives its reason then.
    const warnings = await this.guard
      .settings()
      .then(({ toolpact }) => policyWarnings(toolpact))
      .catch(() => []);
    for (const warning of warnings) this.display.tell(`toolpact: ${warning}`, "warning");
  }

  /** Takes note of what the bridge has judged, so that nobody is asked twice and no rewrite is made twice. */
  onBridgeEvent(event: BridgeEvent): void {
    this.display.endWait();
    if (event.type === "toolcall_end" && typeof event.toolCall.arguments !== "string") {
      const call = { name: event.toolCall.name, input: structuredClone(event.toolCall.arguments) };
      this.cleared.set(event.toolCall.id, { call, decision: event.decision });
    }
    // pi never hears of a call that the bridge refused.
    if (event.type === "toolcall_settled" && event.call.result) {
      const { id, name, input, result } = event.call;
      this.cleared.delete(id);
      const call = { id, session: this.sessionId, name, input };
      this.guard.log.start(call, event.decision);
      this.guard.log.end(call, { isError: result.isError, text: String(result.content) });
    }
  }

  onStart(event: PiEvents["tool_execution_start"]): void {
    this.guard.log.announce(this.callOf(event, event.args));
  }

  async onCall(event: PiEvents["tool_call"], signal?: AbortSignal): Promise<PiBlock | undefined> {
    const call = this.callOf(event, event.input);
    const cleared = this.cleared.get(call.id);
    this.cleared.delete(call.id);
    if (cleared && (await this.areAlike(cleared.call, call))) {
      this.guard.log.start(call, cleared.decision);
      return undefined;
    }
    const ask = this.asker(() => signal);
    const judgement = await this.guard.admit(call, ask);
    return judgement.kind === "refused" ? { block: true, reason: judgement.reason } : undefined;
  }

  onEnd({ toolCallId, result, isError }: PiEvents["tool_execution_end"]): void {
    const text = (result?.content ?? []).flatMap((block) => block.text ?? []).join("\n");
    this.guard.log.end({ id: toolCallId, session: this.sessionId }, { isError, text });
  }

  onStop(): void {
    this.cleared.clear();
    this.guard.log.stop(this.sessionId);
  }

  private callOf({ toolCallId, toolName, parentToolCallId }: PiCallEvent, input: ToolCall["input"]): LiveCall {
    return { id: toolCallId, session: this.sessionId, parent: parentToolCallId, host: HOST, name: toolName, input };
  }

  /** pi respells some arguments, which changes nothing that a policy sees. Another extension may change anything. */
  private async areAlike(one: ToolCall, other: ToolCall): Promise<boolean> {
    const { toolpact } = await this.guard.settings();
    const asJudged = ({ name, input }: ToolCall) => {
      const calls = claudeCalls(toolpact, { name, input }, { host: HOST, cwd: this.guard.cwd });
      return calls.length > 0 ? calls : [{ name, input }];
    };
    return isDeepStrictEqual(asJudged(one), asJudged(other));
  }
}
