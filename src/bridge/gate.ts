import { decideForHost } from "../container/decide-for-host";
import type { MappingContext, ToolCall, ToolMapping } from "../mapping/tool-mapping";
import type { ControlPolicy, Decision } from "../policy/control-policy";
import { causeOf } from "../text/cause";
import type { BridgeOptions } from "./options";

/** The user's policies, as the second gate: they judge a call in Claude's names, whichever name the model used. */
export class Gate {
  constructor(
    private readonly policy: ControlPolicy | undefined,
    private readonly mapping: ToolMapping,
    private readonly context: MappingContext,
    private readonly ask: BridgeOptions["ask"],
  ) {}

  /**
   * The arguments to run with, or why the call is refused.
   *
   * @param hostName - The host's own name, if the model called that tool directly.
   */
  async judge(call: ToolCall, hostName?: string): Promise<ToolCall["input"] | string> {
    try {
      const decision = this.decide(call, hostName);
      const input = decision?.updatedInput ?? call.input;
      if (!decision || decision.behavior === "allow") return input;
      if (decision.behavior === "deny") return decision.message!;
      const reason = decision.message ?? `The rule "${decision.rule}" asks for approval.`;
      if (!this.ask) return `The call needs approval, and nobody can be asked. ${reason}`;
      const approved = await this.ask({ tool_name: hostName ?? call.name, input, cwd: this.context.cwd }, decision);
      return approved ? input : `The call was not approved. ${reason}`;
    } catch (error) {
      return `The call could not be judged: ${causeOf(error)}`;
    }
  }

  private decide({ name, input }: ToolCall, hostName?: string): Decision | undefined {
    const { policy, mapping, context } = this;
    if (!policy) return undefined;
    const mappedBack =
      hostName === undefined ? undefined : decideForHost(policy, mapping, { name: hostName, input }, context);
    return mappedBack ?? policy.decide({ tool_name: name, input, cwd: context.cwd });
  }
}
