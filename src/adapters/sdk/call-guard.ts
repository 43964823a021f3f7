import { resolve } from "node:path";
import type { Toolpact } from "../../container/create-toolpact";
import { hasOwnPolicy, instanceOf } from "../../container/instance-options";
import { judgeCall, type CallSetting } from "../../container/judge-call";
import type { ToolCall, ToolMapping } from "../../mapping/tool-mapping";
import type { HookEvent, PairTracker, ToolPair } from "../../pairing/pairer";
import type { Decision } from "../../policy/control-policy";
import { causeOf } from "../../text/cause";
import { InputError } from "../../text/input-error";
import { suggest } from "../../text/suggest";
import type { SdkSetup } from "./setup";

const SETUP_FIELDS: (keyof SdkSetup)[] = ["plugins", "parent", "toolpact", "host", "cwd", "onPair"];

/** What every SDK's adapter does: it judges calls, and turns their events into pairs. */
export class CallGuard {
  readonly toolpact: Toolpact;
  /** The mapping that the setup's `host` names. */
  readonly mapping: ToolMapping | undefined;
  private readonly project: string;
  private readonly hasPolicy: boolean;
  private readonly tracker: PairTracker | undefined;

  /** A setup that is wrong throws here, before the SDK has started. */
  constructor(private readonly setup: SdkSetup) {
    // A misspelt field would leave every call unjudged.
    const unknown = Object.keys(setup).find((field) => !SETUP_FIELDS.includes(field as keyof SdkSetup));
    if (unknown !== undefined)
      throw new InputError("withToolpact", `the setup has no field "${unknown}". ${suggest(unknown, SETUP_FIELDS)}`);

    this.toolpact = instanceOf(setup);
    // The default policy is the bridge's, and would deny every tool.
    this.hasPolicy = hasOwnPolicy(this.toolpact);
    this.project = resolve(setup.cwd ?? ".");
    this.mapping = setup.host === undefined ? undefined : this.toolpact.mapping(setup.host);
    if (!setup.onPair) return;
    this.tracker = this.toolpact.pairer.track?.();
    if (!this.tracker) throw new InputError("onPair", "the Pairer has no track(), so it can't follow a live run.");
  }

  /** What the policies decide. A call that can't be judged is denied. */
  judge(call: ToolCall, { host, cwd = this.project }: CallSetting): Decision | undefined {
    if (!this.hasPolicy) return undefined;
    try {
      return judgeCall(this.toolpact, call, { host, cwd, project: this.project });
    } catch (error) {
      return { behavior: "deny", message: `The call could not be judged: ${causeOf(error)}`, rule: "judging-failed" };
    }
  }

  /** Takes an event, and reports the pairs that it ends. A failure to report never changes what a call does. */
  record(event: HookEvent): void {
    if (!this.tracker) return;
    try {
      const changed = this.tracker.push({ timestamp: new Date().toISOString(), ...event });
      this.tracker.release?.();
      for (const pair of changed.filter(({ post, closed_by }) => post || closed_by)) this.report(pair).catch(warn);
    } catch (error) {
      warn(error);
    }
  }

  private async report(pair: ToolPair): Promise<void> {
    await this.setup.onPair?.(pair);
  }
}

function warn(error: unknown): void {
  process.emitWarning(`toolpact: a tool call was not reported: ${causeOf(error)}`);
}
