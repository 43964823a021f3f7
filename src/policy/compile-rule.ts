import { lazily, listOf } from "../json/record";
import { ruleError } from "../json/rule-error";
import type { Action } from "./action";
import { asMeant } from "./as-meant";
import { conditionsOf } from "./conditions";
import type { JudgedCall, RuleCondition, RuleInPack } from "./conditions/condition";
import { compileTool } from "./conditions/tool";
import type { Decision } from "./control-policy";
import { kindredTools } from "./kindred-tools";
import type { Verdict } from "./policy-pack";
import { claudeNamesOf } from "./tool-names";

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

type GivenRule = Omit<RuleInPack, "isAllow" | "matchesTool">;

/** Compiles one rule of a pack. A deny or an ask may stand for several, which share its id. */
export function compileRule(given: GivenRule, defaultId: string): CompiledRule[] {
  return asMeant(given.written).map((written) => compileReading({ ...given, written }, defaultId));
}

/** A deny or an ask takes a tool's name in any case, and a host's name for it. */
function compileTools(patterns: readonly string[], isAllow: boolean): (name: string) => boolean {
  const meant = isAllow ? patterns : [...patterns, ...patterns.flatMap(claudeNamesOf)];
  const fold = (name: string) => (isAllow ? name : name.toLowerCase());
  const tools = [...new Set(meant.map(fold))].map((pattern) => compileTool(pattern, isAllow));
  return (name) => {
    const folded = fold(name);
    return tools.some((matches) => matches(folded));
  };
}

function compileReading(given: GivenRule, defaultId: string): CompiledRule {
  const { written, place } = given;
  const conditions = conditionsOf(written);
  if (conditions.length === 0) throw ruleError(place, 'the rule has no condition. For every tool, write "tool": "*".');
  const isAllow = written.decision === "allow";
  const toolMatcher = lazily(() => compileTools([...listOf(written.tool ?? "*"), ...kindredTools(written)], isAllow));
  const rule: CompiledRule = {
    ...given,
    isAllow,
    conditions,
    decision: decisionOf(written, defaultId),
    subject: conditions.find((condition) => condition.argumentOf),
    matchesTool: (name) => toolMatcher()(name),
    matches(call, action) {
      for (const test of tests) if (!test(call, action)) return false;
      return true;
    },
  };
  const tests = conditions.map((condition) => condition.compile(rule));
  return rule;
}
