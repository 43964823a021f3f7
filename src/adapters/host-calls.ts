import { appendEvent, createGuard, unjudged } from "../index";
import type { CallOutcome, Decision, Guard, GuardedCall, GuardOptions, HookEvent, Toolpact } from "../index";
import { SessionSettings, type Environment } from "./session-settings";

type CallId = Pick<GuardedCall, "id" | "session_id">;

const keyOf = ({ session_id, id }: CallId) => JSON.stringify([session_id, id]);

/**
 * Hands the calls of a host that loads toolpact into its own process to a guard. Such a host tells of a call's start and
 * of its end in separate callbacks, so each call is held here between the two.
 */
export class HostCalls {
  /** A call has an `end` once it has been reported. */
  private readonly open = new Map<string, { call: GuardedCall; end?(outcome: CallOutcome): void }>();
  readonly settings: SessionSettings;
  private readonly options: GuardOptions;
  private loaded: { toolpact: Toolpact; guard: Guard } | undefined;

  /**
   * @param options - The host's name is also the agent's.
   * @param list - The list of guarded projects, if it is not the user's.
   */
  constructor(
    env: Environment,
    readonly cwd: string,
    options: Pick<GuardOptions, "approve"> & { host: string },
    list?: string,
  ) {
    this.settings = new SessionSettings(env, cwd, { agent: options.host, list });
    const onEvent = (event: HookEvent) => this.settings.logs.forEach((log) => appendEvent(log, event));
    this.options = { ...options, cwd, onEvent };
  }

  /** Loaded at first use: a host goes on without an extension that throws as it starts, and would then run every call. */
  async toolpact(): Promise<Toolpact> {
    if (!this.loaded) {
      const toolpact = await this.settings.load();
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
