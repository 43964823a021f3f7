import { listOf } from "../json/record";
import { compileWildcard } from "../text/wildcard";
import type { ControlPolicy, Decision } from "./control-policy";
import type { PolicyPack, Verdict } from "./policy-pack";
import { strictest } from "./strictest";

/** Compiles a policy pack. */
export function compilePolicy(pack: PolicyPack): ControlPolicy {
  const rules = pack.rules.map((rule) => ({ ...rule, tools: listOf(rule.tool).map(compileWildcard) }));
  return {
    profiles: pack.profiles,
    decide(request) {
      const tool: unknown = request?.tool_name;
      const matching = rules.filter(({ tools }) => typeof tool === "string" && tools.some((matches) => matches(tool)));
      return strictest(matching.map(decisionOf)) ?? (pack.otherwise && decisionOf(pack.otherwise));
    },
  };
}

function decisionOf({ id, decision, message }: Verdict): Decision {
  const reason = message ?? (decision === "deny" ? `Denied by the rule "${id}".` : undefined);
  return { behavior: decision, ...(reason !== undefined && { message: reason }), rule: id };
}
