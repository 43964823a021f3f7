import { resolve } from "node:path";
import { appendEvent, createGuard, unjudged } from "../index";
import type { CallOutcome, Decision, Guard, GuardedCall, GuardOptions, HookEvent, Toolpact } from "../index";
import { toolpactOfEnvironment, type Environment } from "./environment";

type CallId = Pick<GuardedCall, "id" | "session_id">;

const keyOf = ({ session_id, id }: CallId) => JSON.stringify([session_id, id]);

/**
 * Hands the calls of a host that loads toolpact into its own process to a guard. Such a host tells of a call's start and
 * of its end in separate callbacks, so each call is held here between the two.
 */
export class HostCalls {
  /** A call has an `end` once it has been reported. */
  private readonly open = new Map<string, { call: GuardedCall; end?(outcome: CallOutcome): void }>();
  private readonly options: GuardOptions;
  private loaded: { toolpact: Toolpact; guard: Guard } | undefined;

  constructor(
    private readonly env: Environment,
    readonly cwd: string,
    options: Pick<GuardOptions, "host" | "approve">,
  ) {
    const log = env.TOOLPACT_LOG && resolve(cwd, env.TOOLPACT_LOG);
    this.options = { ...options, cwd, onEvent: log ? (event: HookEvent) => appendEvent(log, event) : undefined };
  }

  /** Loaded at first use: a host goes on without an extension that throws as it starts, and would then run every call. */
  async toolpact(): Promise<Toolpact> {
    if (!this.loaded) {
      const toolpact = await toolpactOfEnvironment(this.env, this.cwd);
      this.loaded ??= { toolpact, guard: createGuard({ ...this.options, toolpact }) };
    }
    return this.loaded.toolpact;
  }

  /** Notes a call, so that it is logged even if the host fails it before it is judged. */
  announce(call: GuardedCall): void {
    if (!this.open.has(keyOf(call))) this.open.set(keyOf(call), { call });
  }

  /** Judges and logs a call. It never rejects. A rewrite changes `call.input` in place, where the host looks for it. */
  async admit(call: GuardedCall): Promise<Decision | undefined> {
    const guard = await this.guard();
    const decision = await guard.judge(call);
    await this.start(call, decision);
    const input = guard.narrow(call, decision) ?? (decision?.behavior === "allow" ? decision.updatedInput : undefined);
    if (input) {
      // The host may change its arguments further, and these may be the rule's own.
      const rewritten = structuredClone(input);
      for (const name of Object.keys(call.input)) delete call.input[name];
      Object.assign(call.input, rewritten);
    }
    return decision;
  }

  /** Logs a call that has been judged. */
  async start(call: GuardedCall, decision: Decision | undefined): Promise<void> {
    this.open.set(keyOf(call), { call, end: (await this.guard()).report(call, decision) });
  }

  /** Logs a call's outcome. A host may tell it again, so only the first counts. */
  async end(id: CallId, isError: boolean, text: string): Promise<void> {
    const open = this.open.get(keyOf(id));
    if (!open) return;
    this.open.delete(keyOf(id));
    const end = open.end ?? (await this.guard()).report(open.call, undefined);
    end({ ...(isError ? { error: text } : { output: text }), isTimed: open.end !== undefined });
  }

  /** Logs that a session's agent has stopped, which closes the calls that it left open. */
  async stop(session_id: string | undefined): Promise<void> {
    for (const [key, { call }] of this.open) if (call.session_id === session_id) this.open.delete(key);
    (await this.guard()).record({ hook_event_name: "Stop", session_id, cwd: this.cwd });
  }

  /** While the settings can't be loaded, a guard stands in that denies each call with the reason. */
  private async guard(): Promise<Guard> {
    try {
      await this.toolpact();
      return this.loaded!.guard;
    } catch (error) {
      const controlPolicies = [{ decide: () => unjudged(error) }];
      return createGuard({ ...this.options, plugins: [{ apiVersion: 1, name: "settings", controlPolicies }] });
    }
  }
}
