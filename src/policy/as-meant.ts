import { extensibleCopy, listOf } from "../json/record";
import { withPlainSpaces } from "./odd-spaces";
import type { PolicyRule } from "./policy-pack";
import { mendedRule, readSettingsRule, type Conditions } from "./settings-rule";
import { claudeNamesOf } from "./tool-names";

/** For each condition that is a list of patterns, the patterns that one of them plainly stands for. */
const SPELLINGS = {
  tool: (name: string) => [name.replace(/:\*$/, "")],
  command: (pattern: string) => [pattern],
  path: (pattern: string) => [pattern, pattern.replace(/:\*$/, "*").replace(/^\$(HOME|\{HOME\})\//, "~/")],
  domain: (pattern: string) => [pattern.replace(/^(domain:)?([\w*+-]+:\/\/(?=[^/]))?/i, "").replace(/:\*$/, "")],
};
type Field = keyof typeof SPELLINGS;
const FIELDS = Object.keys(SPELLINGS) as Field[];

/**
 * The rules that a deny or an ask stands for, as its author plainly meant it. An allow stays as it is written, since a
 * guess could let through what nobody allowed.
 */
export function asMeant(rule: PolicyRule): PolicyRule[] {
  if (rule.decision === "allow") return [rule];
  const readings = FIELDS.reduce((rules, field) => rules.flatMap((one) => unwrapped(one, field)), byCommand(rule));
  return readings.map((one, index) => respelt(one, index === 0 ? rule.examples : undefined));
}

/** Whether a pattern starts as a rule of Claude Code's settings does. */
export function isSettingsRule(pattern: string): boolean {
  if (!pattern.includes("(")) return false;
  const name = /^\s*(\w+) ?\(/.exec(pattern)?.[1];
  return name !== undefined && claudeNamesOf(name).length > 0;
}

/** An argument's pattern is plain text, so one in the spelling of a command is a command too. */
function byCommand(rule: PolicyRule): PolicyRule[] {
  const { command, ...others } = rule.arguments ?? {};
  if (command === undefined || rule.command || !(command.endsWith(":*") || isSettingsRule(command))) return [rule];
  return [rule, { ...rule, command, arguments: Object.keys(others).length > 0 ? others : undefined }];
}

/** Each pattern such as `Bash(git push *)` becomes a rule of its own, which keeps the rule's other conditions. */
function unwrapped(rule: PolicyRule, field: Field): PolicyRule[] {
  if (!listOf(rule[field]).some(isSettingsRule)) return [rule];
  const { [field]: given, ...rest } = rule;
  const patterns = listOf(given);
  const isException = (pattern: string) => field === "path" && pattern.startsWith("!");
  const plain: string[] = [];
  const rules = patterns.flatMap((pattern, index) => {
    const read = conditionsIn(pattern, rule);
    if (read.length === 0) plain.push(pattern);
    const exceptions = patterns.slice(index).filter(isException);
    return read.map(({ path, ...one }) => ({
      ...one,
      ...(path && { path: [...listOf(path), ...exceptions] }),
      ...rest,
    }));
  });
  return plain.every(isException) ? rules : [{ ...rule, [field]: plain }, ...rules];
}

function conditionsIn(pattern: string, { decision }: PolicyRule): Conditions[] {
  if (!isSettingsRule(pattern)) return [];
  const readings = [withPlainSpaces(pattern), mendedRule(pattern)].map((text) => readSettingsRule(text, decision));
  return readings.find((read) => Array.isArray(read)) ?? [];
}

function respelt(rule: PolicyRule, examples: PolicyRule["examples"]): PolicyRule {
  const meant = extensibleCopy(rule);
  meant.examples = examples;
  for (const field of FIELDS) {
    if (rule[field] === undefined) continue;
    const spellingsOf = (pattern: string) => [...new Set(SPELLINGS[field](pattern))];
    meant[field] = listOf(rule[field]).flatMap((pattern) => {
      const plain = withPlainSpaces(pattern);
      return plain === pattern ? spellingsOf(pattern) : [...spellingsOf(pattern), ...spellingsOf(plain)];
    });
  }
  return meant;
}
