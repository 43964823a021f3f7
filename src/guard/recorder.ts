import type { Toolpact } from "../container/create-toolpact";
import type { HookEvent, PairTracker, ToolPair } from "../pairing/pairer";
import { sourceOf } from "../policy/call-source";
import type { Decision } from "../policy/control-policy";
import { causeOf } from "../text/cause";
import { InputError } from "../text/input-error";
import { printable } from "../text/printable";
import type { CallOutcome, GuardedCall, GuardOptions } from "./guard";

interface Runtime {
  process?: { emitWarning?(message: string): void };
}

/** Turns calls into hook events, and events into pairs. A failure to report never changes what a call does. */
export class Recorder {
  private readonly tracker: PairTracker | undefined;
  private callsWithoutId = 0;
  private hasLostEvent = false;

  constructor(
    toolpact: Toolpact,
    private readonly options: GuardOptions,
  ) {
    if (!options.onPair) return;
    this.tracker = toolpact.pairer.track?.();
    if (!this.tracker) throw new InputError("onPair", "the Pairer has no track(), so it can't follow a live run.");
  }

  record(event: HookEvent): void {
    this.pair([this.announce(event)]);
  }

  /**
   * The tracker gets a call's two events together, when it is over. So calls that share an id are never mixed up, and
   * a run that is cut off leaves nothing in the tracker.
   */
  report(call: GuardedCall, decision: Decision | undefined): (outcome?: CallOutcome) => void {
    const fields = this.fieldsOf(call);
    const pre = this.announce({ hook_event_name: "PreToolUse", ...fields, toolpact_decision: decision });
    const start = performance.now();
    return (outcome) => {
      const time = outcome?.isTimed === false ? {} : { duration_ms: Math.round(performance.now() - start) };
      const ending = outcome
        ? { ...fields, ...endingOf(outcome), ...time }
        : { hook_event_name: "PostToolBatch", ...sourceOf(call), tool_calls: [fields] };
      this.pair([pre, this.announce(ending)]);
    };
  }

  private fieldsOf(call: GuardedCall | undefined): HookEvent {
    const { cwd, host, speaks } = this.options;
    const fields = {
      ...sourceOf(call),
      cwd: call?.cwd ?? cwd,
      tool_name: call?.name,
      tool_input: call?.input,
      tool_use_id: call?.id || `toolpact-${++this.callsWithoutId}`,
      parent_tool_use_id: call?.parent,
      toolpact_host: speaks === "claude" ? undefined : host,
    };
    return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  }

  /** Gives an event its time, and hands it to `onEvent`. */
  private announce(event: HookEvent): HookEvent {
    const timed = { timestamp: new Date().toISOString(), ...event };
    try {
      this.options.onEvent?.(timed);
    } catch (error) {
      // A log that can't be written fails each time, and a warning lands in the middle of the host's screen.
      if (!this.hasLostEvent) warn(error);
      this.hasLostEvent = true;
    }
    return timed;
  }

  private pair(events: readonly HookEvent[]): void {
    const { tracker } = this;
    if (!tracker) return;
    try {
      const changed = events.map((event) => tracker.push(event)).at(-1)!;
      tracker.release?.();
      for (const pair of changed.filter(({ post, closed_by }) => post || closed_by)) this.deliver(pair).catch(warn);
    } catch (error) {
      warn(error);
    }
  }

  private async deliver(pair: ToolPair): Promise<void> {
    await this.options.onPair?.(pair);
  }
}

function endingOf(outcome: CallOutcome): HookEvent {
  if (outcome.error !== undefined) return { hook_event_name: "PostToolUseFailure", error: outcome.error };
  return { hook_event_name: "PostToolUse", tool_response: outcome.output };
}

/** The runtime is asked for its way to warn, and nothing is imported, so that this also loads in a browser. */
function warn(error: unknown): void {
  const message = printable(`toolpact: a tool call was not reported: ${causeOf(error)}`);
  const runtime = (globalThis as Runtime).process;
  if (runtime?.emitWarning) runtime.emitWarning(message);
  else console.warn(message);
}
