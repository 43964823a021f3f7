import { listOf } from "../json/record";
import { ruleError } from "../json/rule-error";
import type { Action } from "./action";
import { conditionsOf } from "./conditions";
import type { JudgedCall, RuleCondition, RuleInPack } from "./conditions/condition";
import { compileTool } from "./conditions/tool";
import type { Decision } from "./control-policy";
import type { Verdict } from "./policy-pack";

/** A rule, ready to run. */
export interface CompiledRule extends RuleInPack {
  decision: Decision & { rule: string };
  conditions: RuleCondition[];
  /** Its first condition that looks at what a call does. Without one, a call need not be read for this rule. */
  subject?: RuleCondition;
  matches(call: JudgedCall, action: Action): boolean;
}

/** A verdict as a decision. */
export function decisionOf({ id, decision, message }: Verdict, defaultId: string): CompiledRule["decision"] {
  const rule = id ?? defaultId;
  const reason = message ?? (decision === "deny" ? `Denied by the rule "${rule}".` : undefined);
  return { behavior: decision, ...(reason && { message: reason }), rule };
}

/** Compiles one rule of a pack. */
export function compileRule(given: Omit<RuleInPack, "isAllow" | "matchesTool">, defaultId: string): CompiledRule {
  const { written, place } = given;
  const conditions = conditionsOf(written);
  if (conditions.length === 0) throw ruleError(place, 'the rule has no condition. For every tool, write "tool": "*".');
  const isAllow = written.decision === "allow";
  const tools = listOf(written.tool ?? "*").map((pattern) => compileTool(pattern, isAllow));
  const rule: CompiledRule = {
    ...given,
    isAllow,
    conditions,
    decision: decisionOf(written, defaultId),
    subject: conditions.find((condition) => condition.argumentOf),
    matchesTool: (name) => tools.some((matches) => matches(name)),
    matches: (call, action) => tests.every((test) => test(call, action)),
  };
  const tests = conditions.map((condition) => condition.compile(rule));
  return rule;
}
