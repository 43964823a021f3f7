import { decideForHost, policyRequest } from "../container/decide-for-host";
import type { MappingContext, ToolCall, ToolMapping } from "../mapping/tool-mapping";
import type { ControlPolicy, Decision } from "../policy/control-policy";
import { withoutAsking } from "../policy/without-asking";
import { messageOf } from "../text/decision-message";
import { causeOf } from "../text/cause";
import type { BridgeOptions } from "./options";

/** What the gate makes of a call: the arguments to run it with, or why it must not run. */
export type Judgement =
  | { kind: "allowed"; input: ToolCall["input"]; decision?: Decision }
  | { kind: "refused"; reason: string; decision: Decision };

/** The user's policies, as the second gate: they judge a call in Claude's names, whichever name the model used. */
export class Gate {
  constructor(
    private readonly policy: ControlPolicy | undefined,
    private readonly mapping: ToolMapping,
    private readonly context: MappingContext,
    private readonly ask: BridgeOptions["ask"],
  ) {}

  /**
   * Judges a call, and asks the user where a policy says to. A policy that throws refuses the call.
   *
   * @param hostName - The host's own name, if the model called that tool directly.
   */
  async judge(call: ToolCall, hostName?: string): Promise<Judgement> {
    try {
      const shown = { name: hostName ?? call.name, input: call.input };
      return await enforce(this.decide(call, hostName), shown, this.context, this.ask);
    } catch (error) {
      return unjudged(error);
    }
  }

  private decide({ name, input }: ToolCall, hostName?: string): Decision | undefined {
    const { policy, mapping, context } = this;
    if (!policy) return undefined;
    const mappedBack =
      hostName === undefined ? undefined : decideForHost(policy, mapping, { name: hostName, input }, context);
    return mappedBack ?? policy.decide(policyRequest({ name, input }, context));
  }
}

/** Carries out a decision. No opinion lets the call through, and an ask goes to a person if there is one. */
export async function enforce(
  opinion: Decision | undefined,
  call: ToolCall,
  context: MappingContext,
  ask: BridgeOptions["ask"],
): Promise<Judgement> {
  const decision = ask ? opinion : withoutAsking(opinion);
  const input = decision?.updatedInput ?? call.input;
  if (!decision || decision.behavior === "allow") return { kind: "allowed", input, decision };
  if (decision.behavior === "deny") return { kind: "refused", reason: messageOf(decision), decision };
  if (await ask?.(policyRequest({ name: call.name, input }, context), decision))
    return { kind: "allowed", input, decision };
  return { kind: "refused", reason: `The call was not approved. ${messageOf(decision)}`, decision };
}

/** The refusal of a call that an error kept from being judged. */
export function unjudged(error: unknown): Judgement {
  const reason = `The call could not be judged: ${causeOf(error)}`;
  return { kind: "refused", reason, decision: { behavior: "deny", message: reason, rule: "hook-failed" } };
}
