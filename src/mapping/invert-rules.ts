import { longForm } from "./argument-rule";
import type { ArgumentRule, ArgumentRules } from "./mapping-pack";

/** Derives the way back from each argument's unconditional rule, where that can be undone. */
export function invertRules(args: ArgumentRules = {}): ArgumentRules {
  const forward = new Map<string, ArgumentRule>();
  for (const [name, rules] of Object.entries(args)) {
    const rule = longForm(rules).find((candidate) => candidate.when === undefined);
    if (rule && isInvertible(rule)) forward.set(name, rule);
  }
  const targetOf = (name: string | undefined) => name && (forward.get(name)?.to ?? name);
  const inverse = new Map<string, ArgumentRule>();
  for (const [name, rule] of forward) {
    if (inverse.has(rule.to!)) continue;
    const { multiply = 1, divide = 1 } = rule;
    inverse.set(rule.to!, {
      to: name,
      values: rule.values && invertTable(rule.values),
      multiply: rule.divide,
      divide: rule.multiply,
      add: rule.add && (-rule.add * divide) / multiply,
      endFrom: targetOf(rule.countFrom),
      countFrom: targetOf(rule.endFrom),
      absolute: rule.absolute,
      items: rule.items && { args: invertRules(rule.items.args) },
    });
  }
  return Object.fromEntries(inverse);
}

function isInvertible(rule: ArgumentRule): boolean {
  const oneWay = [rule.value, rule.replace, rule.each, rule.eachItem, rule.lossy, rule.unsupported];
  const tableOfStrings = Object.values(rule.values ?? {}).every((value) => typeof value === "string");
  return rule.to !== undefined && tableOfStrings && oneWay.every((operation) => operation === undefined);
}

/** Of two strings that become the same one, the first comes back. */
function invertTable(table: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(table)
      .map(([from, to]) => [String(to), from])
      .reverse(),
  );
}
