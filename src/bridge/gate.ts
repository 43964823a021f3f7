import { decideForHost, policyRequest } from "../container/decide-for-host";
import type { MappingContext, ToolCall, ToolMapping } from "../mapping/tool-mapping";
import type { ControlPolicy, Decision } from "../policy/control-policy";
import { messageOf } from "../text/decision-message";
import { causeOf } from "../text/cause";
import type { BridgeOptions } from "./options";

/** What the gate makes of a call: the arguments to run it with, or why it must not run. */
export type Judgement = { kind: "allowed"; input: ToolCall["input"] } | { kind: "refused"; reason: string };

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
      const decision = this.decide(call, hostName);
      const input = decision?.updatedInput ?? call.input;
      if (!decision || decision.behavior === "allow") return { kind: "allowed", input };
      if (decision.behavior === "deny") return refused(decision.message!);
      const reason = messageOf(decision);
      if (!this.ask) return refused(`The call needs approval, and nobody can be asked. ${reason}`);
      const approved = await this.ask(policyRequest({ name: hostName ?? call.name, input }, this.context), decision);
      return approved ? { kind: "allowed", input } : refused(`The call was not approved. ${reason}`);
    } catch (error) {
      return refused(`The call could not be judged: ${causeOf(error)}`);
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

function refused(reason: string): Judgement {
  return { kind: "refused", reason };
}
