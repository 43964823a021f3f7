import { isRecord, listOf, own } from "../../json/record";
import { ruleError } from "../../json/rule-error";
import { nearestWord, suggest } from "../../text/suggest";
import type { Decision } from "../../policy/control-policy";
import { withPlainSpaces, withSpacesShown } from "../../policy/odd-spaces";
import { isRelative } from "../../policy/conditions/path";
import type { PolicyPack, PolicyRule } from "../../policy/policy-pack";
import {
  mendedRule,
  readSettingsRule,
  withPlainRuleSpaces,
  type Conditions,
  type RuleReading,
} from "../../policy/settings-rule";

type Behavior = Decision["behavior"];

const BEHAVIORS: Behavior[] = ["deny", "ask", "allow"];

/**
 * The `permissions` of a Claude Code settings file as a pack, and why each rule that was left out never matches. Such a
 * deny or ask is a fault too.
 */
export function importSettings(
  settings: unknown,
  source: string,
  root: string,
): { pack: PolicyPack; warnings: string[]; faults: string[] } {
  const permissions = own(settings, "permissions") ?? {};
  if (!isRecord(permissions)) throw ruleError({ source, pointer: "/permissions" }, "must be an object");
  const faults: string[] = [];
  let rules: PolicyRule[] = [];
  const warnings: string[] = own(settings, "permissions")
    ? []
    : ["it has no permissions, so it has no opinion on any call"];
  for (const key of Object.keys(permissions)) {
    const meant = nearestWord(key, BEHAVIORS);
    if (meant === undefined || meant === key) continue;
    const warning = `/permissions/${key}: no such list. ${suggest(key, BEHAVIORS)}`;
    warnings.push(warning);
    if (meant !== "allow") faults.push(warning);
  }
  for (const decision of BEHAVIORS) {
    const list = permissions[decision] ?? [];
    if (!Array.isArray(list))
      throw ruleError({ source, pointer: `/permissions/${decision}` }, "must be an array of rules");
    const earlier: PolicyRule[] = [];
    list.forEach((id: unknown, index) => {
      const pointer = `/permissions/${decision}/${index}`;
      if (typeof id !== "string") throw ruleError({ source, pointer }, "a rule must be a string");
      const { conditions, warning } = readWritten(id, decision, earlier);
      if (warning) warnings.push(`${pointer}: the rule ${warning}`);
      if (warning && conditions.length === 0 && decision !== "allow") faults.push(warnings.at(-1)!);
      earlier.push(...conditions.map((one) => ({ id, decision, ...one })));
    });
    rules = rules.concat(earlier);
  }
  return {
    pack: { apiVersion: 1, kind: "policy", name: source, root, plainCommandsOnly: true, rules },
    warnings,
    faults,
  };
}

/** An odd space must neither lose a deny or an ask, which is read as it was meant, nor make an allow of what was none. */
function readWritten(
  written: string,
  decision: Behavior,
  earlier: PolicyRule[],
): { conditions: Conditions[]; warning?: string } {
  const meant = withPlainRuleSpaces(written);
  if (meant === written) {
    const read = readRule(written, decision, earlier);
    if (!("neverMatches" in read)) return { conditions: read };
    const mended = decision === "allow" ? read : readRule(mendedRule(written), decision, earlier);
    if ("neverMatches" in mended)
      return { conditions: [], warning: `"${written}" never matches: ${read.neverMatches}` };
    const warning = `"${written}" never matches in Claude Code itself, and is read here as "${mendedRule(written)}"`;
    return mended.length > 0 ? { conditions: mended, warning } : { conditions: [] };
  }
  const conditionsOf = (text: string) => {
    const read = readRule(text, decision, earlier);
    return "neverMatches" in read ? [] : read;
  };
  // A file's name may really have such a space. The policy's own warnings then point it out.
  const paths = conditionsOf(written).filter(({ path }) => path);
  const guards =
    decision === "allow" ? [] : ([meant, mendedRule(meant)].map(conditionsOf).find(({ length }) => length > 0) ?? []);
  // The engine reads a path with plain spaces too, but can't see one that stood at the start of the brackets.
  const isKnown = ({ path }: Conditions) => path?.[0] === withPlainSpaces(paths[0]!.path![0]!);
  if (paths.length > 0) return { conditions: [...paths, ...guards.filter((guard) => !isKnown(guard))] };
  const outcome = guards.length > 0 ? `is read as "${meant}"` : `never matches. Did you mean "${meant}"?`;
  return { conditions: guards, warning: `${withSpacesShown(written)} has an odd space, and ${outcome}` };
}

/** The conditions of one rule, or why it never matches. An exception changes the earlier rules instead. */
function readRule(text: string, decision: Behavior, earlier: PolicyRule[]): RuleReading {
  const read = readSettingsRule(text, decision);
  if ("neverMatches" in read || read[0]?.path === undefined) return read;
  const [pattern = ""] = listOf(read[0].path);
  if (!pattern.startsWith("!"))
    return [{ ...read[0], path: [isRelative(pattern) && !pattern.startsWith("./") ? `./${pattern}` : pattern] }];
  const [tool] = listOf(read[0].tool);
  // An exception is added to each earlier path rule, so many of both cost their product.
  const carved = earlier.filter(
    (rule) => listOf(rule.tool)[0] === tool && Array.isArray(rule.path) && isRelative(rule.path[0]!),
  );
  for (const rule of decision === "allow" ? [] : carved) (rule.path as string[]).push(pattern);
  return decision !== "allow" && carved.length > 0
    ? []
    : { neverMatches: "an exception needs an earlier deny or ask rule with a relative path" };
}
