import { compileCondition, type Lookup } from "../json/condition";
import { pointerTo } from "../json/pointer";
import { listOf } from "../json/record";
import { compileAt, ruleError, type Place } from "../json/rule-error";
import type { ArgumentRule, ArgumentRules } from "./mapping-pack";

/** An argument's rule, ready to run. */
export interface CompiledRule extends Omit<ArgumentRule, "replace" | "each" | "items"> {
  holds: (lookup: Lookup) => boolean;
  replace?: [RegExp, string];
  each?: RegExp;
  items?: { rules: RuleTable; set?: Record<string, unknown> };
}

/** Rules by source argument. Where two fill one target, the earlier wins. */
export type RuleTable = Map<string, CompiledRule[]>;

/** An argument's rules in their long form. */
export function longForm(rules: ArgumentRules[string]): ArgumentRule[] {
  return listOf(rules).map((rule) => (typeof rule === "string" ? { to: rule } : rule));
}

/** Compiles the `args` that stand at a place. */
export function compileRules(args: ArgumentRules = {}, { source, pointer }: Place): RuleTable {
  const entries = Object.entries(args).map(([name, rules]): [string, CompiledRule[]] => {
    const at = pointerTo(pointer, name);
    const placeOf = (index: number) => ({ source, pointer: Array.isArray(rules) ? pointerTo(at, index) : at });
    return [name, longForm(rules).map((rule, index) => compileRule(rule, placeOf(index)))];
  });
  return new Map(entries);
}

function compileRule(rule: ArgumentRule, place: Place): CompiledRule {
  const { when, replace, each, items, ...plain } = rule;
  if ((rule.to ?? rule.ignore ?? rule.lossy ?? rule.unsupported) === undefined) {
    throw ruleError(
      place,
      'the rule would drop the argument in silence. Add "to", "ignore", "lossy" or "unsupported".',
    );
  }
  return compileAt(place, () => ({
    ...plain,
    holds: compileCondition(when),
    replace: replace && [new RegExp(replace[0], "gu"), replace[1]],
    each: each === undefined ? undefined : new RegExp(each, "gu"),
    items: items && {
      set: items.set,
      rules: compileRules(items.args, { ...place, pointer: `${place.pointer}/items/args` }),
    },
  }));
}
