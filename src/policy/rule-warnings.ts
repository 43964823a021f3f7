import { listOf, obtain } from "../json/record";
import { shown } from "../json/schema";
import { isSettingsRule } from "./as-meant";
import type { CompiledRule } from "./compile-rule";
import { misspeltTools } from "./conditions/tool";
import { withPlainSpaces, withSpacesShown } from "./odd-spaces";
import { indexByPatterns } from "./pattern-index";
import { strictest } from "./strictest";
import { claudeNamesOf } from "./tool-names";
import { toolFacts, TOOLS } from "./vocabulary";

/** How many rules a summary names. */
const NAMED_IN_SUMMARY = 3;

/** A rule that can never decide. Those with the same `sharedReason` are summed up together. */
interface DeadRule {
  id: string;
  reason: string;
  sharedReason: string;
  winner?: string;
}

/** Says which rules can never decide, and what looks like a slip. Throws if a rule's schema is not usable. */
export function ruleWarnings(rules: readonly CompiledRule[]): string[] {
  return [...deadRules(rules), ...rules.flatMap(slipsIn)];
}

/** Says which denies and asks let through what they name, whatever the host's tools and the other rules are. */
export function brokenGuards(guards: readonly CompiledRule[]): string[] {
  return guards.flatMap((rule) => {
    const why =
      reasonOf(rule, "whyImpossible") ?? reasonOf(rule, "whyLeaky") ?? whyUnread(rule) ?? whyNoKnownTool(rule);
    return why ? `the rule "${rule.decision.rule}" does not guard what it names: ${why}` : [];
  });
}

/** The denies and asks that name only tools whose names look like slips. Such a name may still be a host's own. */
export function misspeltGuards(guards: readonly CompiledRule[]): { tools: readonly string[]; problem: string }[] {
  return guards.flatMap(({ written, decision }) => {
    const tools = listOf(written.tool);
    const slips = misspeltTools(written);
    const areAllSlips = slips.length === tools.length && tools.every((name) => claudeNamesOf(name).length === 0);
    return slips.length > 0 && areAllSlips ? { tools, problem: `the rule "${decision.rule}" ${slips[0]}` } : [];
  });
}

/** What is still in the spelling of settings could not be read as such. A file may really have such a name. */
function whyUnread({ written: { tool, command, domain } }: CompiledRule): string | undefined {
  const unread =
    listOf(tool).find((name) => name.includes("(")) ?? [...listOf(command), ...listOf(domain)].find(isSettingsRule);
  return unread && `${shown(unread)} is neither a pattern nor a rule that Claude Code's settings could hold`;
}

/** Of a tool that is not Claude's, a host or a mapping may know more. */
function whyNoKnownTool(rule: CompiledRule): string | undefined {
  return listOf(rule.written.tool).every((name) => claudeNamesOf(name).length > 0) ? whyNoTool(rule) : undefined;
}

function reasonOf({ conditions, written }: CompiledRule, question: "whyImpossible" | "whyLeaky" | "whyNoMatch") {
  return conditions.map((condition) => condition[question]?.(written)).findLast(Boolean);
}

function slipsIn(rule: CompiledRule): string[] {
  const oddSpaces = rule.conditions
    .flatMap(({ patterns }) => patterns(rule.written))
    .filter((pattern) => withPlainSpaces(pattern) !== pattern)
    .map((pattern) => `has an odd space in ${withSpacesShown(pattern)}. Did you mean "${withPlainSpaces(pattern)}"?`);
  const others = rule.conditions.flatMap(({ slips }) => slips?.(rule) ?? []);
  return [...oddSpaces, ...others].map((slip) => `the rule "${rule.decision.rule}" ${slip}`);
}

/** Says which rules can never decide, in one line for each reason. */
function deadRules(rules: readonly CompiledRule[]): string[] {
  const winnerOver = winnersAmong(rules);
  const groups = new Map<string, DeadRule[]>();
  for (const rule of rules) {
    const dead = asDead(rule, winnerOver);
    if (dead) obtain(groups, dead.sharedReason, () => []).push(dead);
  }
  return [...groups.values()].map(summary);
}

function asDead(rule: CompiledRule, winnerOver: ReturnType<typeof winnersAmong>): DeadRule | undefined {
  const id = rule.decision.rule;
  const reason = reasonOf(rule, "whyImpossible") ?? whyNoTool(rule) ?? reasonOf(rule, "whyNoMatch");
  if (reason) return { id, reason, sharedReason: reason };
  const winner = winnerOver(rule)?.decision;
  if (!winner) return undefined;
  const isRedundant = winner.behavior === rule.decision.behavior;
  return {
    id,
    winner: winner.rule,
    reason: `"${winner.rule}" matches all that it does, and wins`,
    sharedReason: isRedundant
      ? "each is redundant, as another with the same decision matches all that it does"
      : "a stricter rule matches all that each does, and wins",
  };
}

function summary(group: readonly DeadRule[]): string {
  const { id, reason, sharedReason } = group[0]!;
  if (group.length === 1) return `the rule "${id}" can never decide: ${reason}`;
  const named = group
    .slice(0, NAMED_IN_SUMMARY)
    .map(({ id, winner }) => (winner === undefined ? shown(id) : `${shown(id)} (under ${shown(winner)})`));
  const more = group.length > named.length ? ` and ${group.length - named.length} more` : "";
  return `${group.length} rules can never decide: ${sharedReason}: ${named.join(", ")}${more}`;
}

/** Finds a rule that matches all that a given one does, and is stricter, or as strict and earlier. */
function winnersAmong(rules: readonly CompiledRule[]): (rule: CompiledRule) => CompiledRule | undefined {
  const places = new Map(rules.map((rule, index) => [rule, index]));
  const candidatesFor = indexByPatterns(rules, (rule) => patternsOf(rule)[0]!);
  return (rule) => {
    for (const other of candidatesFor(patternsOf(rule).flat().join("\n"))) {
      const [first, second] = places.get(other)! < places.get(rule)! ? [other, rule] : [rule, other];
      const wins = other !== rule && strictest([first.decision, second.decision]) === other.decision;
      if (wins && other.conditions.every(({ covers }) => covers(other.written, rule.written))) return other;
    }
    return undefined;
  };
}

/** The patterns of each condition that a rule has. Its tools come last, since they least tell it from other rules. */
function patternsOf({ conditions, written }: CompiledRule): (readonly string[])[] {
  const commandTools = written.command ? Object.keys(TOOLS).filter((name) => toolFacts(name).command) : [];
  const schema = written.input === undefined ? [] : [JSON.stringify(written.input)];
  const others = conditions.filter(({ field }) => field !== "tool").map(({ patterns }) => patterns(written));
  return [...others, schema, listOf(written.tool ?? ["*", ...commandTools]), ["*"]].filter(({ length }) => length > 0);
}

function whyNoTool({ subject, vocabulary, matchesTool }: CompiledRule): string | undefined {
  if (!subject) return undefined;
  const hasIt = Object.entries(vocabulary.tools).some(
    ([name, facts]) => matchesTool(name) && (subject.argumentOf!(facts) ?? (subject.seesIntoCommands && facts.command)),
  );
  return hasIt ? undefined : `none of its tools has a ${subject.field}`;
}
