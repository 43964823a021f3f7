import { resolve } from "node:path";
import { enforce, unjudged, type Judgement } from "../bridge/gate";
import type { BridgeOptions } from "../bridge/options";
import { hasOwnPolicy } from "../container/instance-options";
import { judgeCall } from "../container/judge-call";
import { CallLog, type LiveCall } from "./call-log";
import { loadSettings, type Environment, type ExtensionSettings } from "./extension-settings";

/** Judges and logs calls from inside a host's own process, as that process's variables say. */
export class ExtensionGuard {
  readonly log: CallLog;
  private loaded: ExtensionSettings | undefined;

  constructor(
    private readonly env: Environment,
    readonly cwd: string,
  ) {
    this.log = new CallLog(env.TOOLPACT_LOG ? resolve(cwd, env.TOOLPACT_LOG) : undefined, cwd);
  }

  /** Loaded at first use: a host goes on without an extension that throws as it starts, and would then run every call. */
  async settings(): Promise<ExtensionSettings> {
    this.loaded ??= await loadSettings(this.env, this.cwd);
    return this.loaded;
  }

  /** Judges and logs a call. It never throws. A rewrite changes `call.input` in place, where the host looks for it. */
  async admit(call: LiveCall, ask?: BridgeOptions["ask"]): Promise<Judgement> {
    const judgement = await this.judge(call, ask).catch(unjudged);
    this.log.start(call, judgement.decision);
    if (judgement.kind === "allowed" && judgement.input !== call.input) {
      // The host may change its arguments further, and these may be the rule's own.
      const rewritten = structuredClone(judgement.input);
      for (const name of Object.keys(call.input)) delete call.input[name];
      Object.assign(call.input, rewritten);
    }
    return judgement;
  }

  private async judge({ name, input, host }: LiveCall, ask: BridgeOptions["ask"]): Promise<Judgement> {
    const { toolpact, project } = await this.settings();
    const context = { cwd: this.cwd, project };
    // The default policy denies every call, and a user who names no policy wants none denied.
    const decision = hasOwnPolicy(toolpact) ? judgeCall(toolpact, { name, input }, { host, ...context }) : undefined;
    return enforce(decision, { name, input }, context, ask);
  }
}
