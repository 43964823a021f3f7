import { instanceOf } from "../container/instance-options";
import type { Decision } from "../policy/control-policy";
import { withoutAsking } from "../policy/without-asking";
import { messageOf } from "../text/decision-message";
import { InputError } from "../text/input-error";
import { suggest } from "../text/suggest";
import { unjudged } from "./failure";
import type { Guard, GuardedCall, GuardOptions } from "./guard";
import { Judge } from "./judge";
import { Recorder } from "./recorder";
import { runCall } from "./run-call";

const OPTIONS: readonly string[] = [
  ...(["plugins", "parent", "toolpact", "host", "speaks", "cwd", "project"] satisfies (keyof GuardOptions)[]),
  ...(["hostTools", "mcpServers", "approve", "onPair", "onEvent", "disk"] satisfies (keyof GuardOptions)[]),
];

/**
 * Makes a guard for the tool calls of one session. With no policy, it stops no call.
 *
 * @throws {@link InputError} if an option or a plugin is wrong, or no plugin maps the host.
 * @example
 * ```js
 * import { createGuard } from "toolpact/core";
 *
 * const policy = { apiVersion: 1, kind: "policy", name: "team", rules: [{ decision: "deny", command: "rm *" }] };
 * const guard = createGuard({ plugins: [policy], host: "pi" });
 *
 * const decision = await guard.judge({ name: "bash", input: { command: "rm -rf build" } });
 * console.log(decision.behavior); // deny
 * ```
 */
export function createGuard(options: GuardOptions = {}): Guard {
  checkOptions(options);
  const toolpact = instanceOf(options);
  const mapping = options.host === undefined ? undefined : toolpact.mapping(options.host);
  const policies = new Judge(toolpact, mapping, options);
  const recorder = new Recorder(toolpact, options);

  function decide(calls: GuardedCall | readonly GuardedCall[], canAsk = true): Decision | undefined {
    try {
      const decision = policies.decide(Array.isArray(calls) ? calls : [calls]);
      return canAsk ? decision : withoutAsking(decision);
    } catch (error) {
      return unjudged(error);
    }
  }

  async function judge(call: GuardedCall): Promise<Decision | undefined> {
    const decision = decide(call, options.approve !== undefined);
    if (decision?.behavior !== "ask") return decision;
    try {
      // A person must see the arguments that will run.
      const answer = await options.approve!({ ...call, input: decision.updatedInput ?? call.input }, decision);
      if (answer === true) return { ...decision, behavior: "allow", message: `Approved. ${messageOf(decision)}` };
      return { behavior: "deny", message: `The call was not approved. ${messageOf(decision)}`, rule: decision.rule };
    } catch (error) {
      return unjudged(error);
    }
  }

  function narrow(call: GuardedCall, decision: Decision | undefined): Record<string, unknown> | undefined {
    if (decision?.behavior === "deny") return undefined;
    try {
      return policies.narrow({ ...call, input: decision?.updatedInput ?? call.input });
    } catch {
      // A mapping that throws at the new glob is one that can't say it.
      return undefined;
    }
  }

  return {
    judge,
    decide,
    narrow,
    explain: (call) => policies.explain(call),
    report: (call, decision) => recorder.report(call, decision),
    record: (event) => recorder.record(event),
    async run(call, execute) {
      const decision = await judge(call);
      const end = recorder.report(call, decision);
      if (decision?.behavior === "deny") {
        end();
        return { content: messageOf(decision), isError: true } as never;
      }
      const { cwd = options.cwd, name } = call;
      const context = { cwd, hostTools: options.hostTools, mcpServers: options.mcpServers };
      const translator = options.speaks === "claude" ? mapping : undefined;
      const input = narrow(call, decision) ?? decision?.updatedInput ?? call.input;
      const result = await runCall({ name, input }, execute, translator, context);
      end(result.isError ? { error: result.content } : { output: result.content });
      return result as never;
    },
  };
}

/** A misspelt option would leave calls unjudged. */
function checkOptions(options: GuardOptions): void {
  const unknown = Object.keys(options).find((option) => !OPTIONS.includes(option));
  if (unknown !== undefined)
    throw new InputError("createGuard", `there is no option "${unknown}". ${suggest(unknown, OPTIONS)}`);
  if (![undefined, "host", "claude"].includes(options.speaks))
    throw new InputError("createGuard", 'the option "speaks" must be "host" or "claude".');
}
