import { sameJson } from "../json/difference";
import { listOf } from "../json/record";
import { shown } from "../json/schema";
import type { CompiledRule } from "./compile-rule";
import { compileCommand, compileDomain, compileTool } from "./name-patterns";
import { indexByPatterns } from "./pattern-index";
import type { PolicyRule } from "./policy-pack";
import { argumentFor } from "./rule-examples";
import { parseShell } from "./shell-syntax";
import { strictest } from "./strictest";
import { toolFacts, TOOLS } from "./vocabulary";

const NOT_A_HOST = "a domain is a host name, not a URL";

/** How many rules a summary names. */
const NAMED_IN_SUMMARY = 3;

/** A rule that can never decide. Those with the same `sharedReason` are summed up together. */
interface DeadRule {
  id: string;
  reason: string;
  sharedReason: string;
  winner?: string;
}

const isUrl = (domain: string) => domain.includes("://");

/** Says which rules can never decide, in one line for each reason. Throws if a rule's schema is not usable. */
export function deadRules(rules: readonly CompiledRule[]): string[] {
  const winnerOver = winnersAmong(rules);
  const groups = new Map<string, DeadRule[]>();
  for (const rule of rules) {
    if (rule.written.input !== undefined) rule.validator();
    const dead = asDead(rule, winnerOver);
    if (!dead) continue;
    if (!groups.has(dead.sharedReason)) groups.set(dead.sharedReason, []);
    groups.get(dead.sharedReason)!.push(dead);
  }
  return [...groups.values()].map(summary);
}

function asDead(rule: CompiledRule, winnerOver: ReturnType<typeof winnersAmong>): DeadRule | undefined {
  const id = rule.decision.rule;
  const reason = whyNoMatch(rule);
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
  const candidatesFor = indexByPatterns(rules, ({ written }) => conditionsOf(written)[0]!);
  return (rule) => {
    for (const other of candidatesFor(conditionsOf(rule.written).flat().join("\n"))) {
      const [first, second] = places.get(other)! < places.get(rule)! ? [other, rule] : [rule, other];
      const wins = other !== rule && strictest([first.decision, second.decision]) === other.decision;
      if (wins && covers(other, rule)) return other;
    }
    return undefined;
  };
}

/** The patterns of each condition that a rule has. The one that best tells it from other rules comes first. */
function conditionsOf({
  command,
  path,
  domain,
  input,
  arguments: values = {},
  tool,
}: PolicyRule): (readonly string[])[] {
  const commandTools = command ? Object.keys(TOOLS).filter((name) => toolFacts(name).command) : [];
  const schema = input === undefined ? undefined : JSON.stringify(input);
  const tools = tool ?? ["*", ...commandTools];
  return [command, path, domain, Object.values(values), schema, tools]
    .map((patterns) => listOf(patterns))
    .filter((patterns) => patterns.length > 0)
    .concat([["*"]]);
}

/** Says which denies and asks let through what they name, whatever the host's tools and the other rules are. */
export function brokenGuards(guards: readonly CompiledRule[]): string[] {
  return guards.flatMap(({ written, decision }) => {
    const url = listOf(written.domain).find(isUrl);
    const why = whyImpossible(written) ?? (url && `${NOT_A_HOST} such as "${url}"`);
    return why ? `the rule "${decision.rule}" does not guard what it names: ${why}` : [];
  });
}

function whyImpossible({ command, path, domain }: PolicyRule): string | undefined {
  if (domain && (command ?? path)) return "no call has both a domain and a command or a path";
  if (path && listOf(path).every((pattern) => pattern.startsWith("!"))) return "it has only exceptions";
  return undefined;
}

function whyNoMatch(rule: CompiledRule): string | undefined {
  const { command, path, domain, decision } = rule.written;
  const impossible = whyImpossible(rule.written);
  if (impossible) return impossible;
  const hasIt = Object.entries(rule.vocabulary.tools).some(
    ([name, facts]) => rule.matchesTool(name) && (argumentFor(rule, facts) ?? (path && facts.command)),
  );
  if (rule.needsActions && !hasIt) {
    const subject = (["command", "path"] as const).find((field) => rule.written[field]) ?? "domain";
    return `none of its tools has a ${subject}`;
  }
  if (domain && listOf(domain).every(isUrl)) return NOT_A_HOST;
  const isCompound = (pattern: string) => /[;&|(`\n]/.test(pattern) && parseShell(pattern).commands.length > 1;
  return command && decision === "allow" && listOf(command).every(isCompound)
    ? "an allow is matched against one simple command at a time"
    : undefined;
}

/** Whether one rule matches every call that another does. */
function covers({ written: wide }: CompiledRule, { written: narrow }: CompiledRule): boolean {
  if (listOf(wide.path).some((pattern) => pattern.startsWith("!"))) return false;
  return (
    coversTools(wide, narrow) &&
    coversPatterns(wide.command, narrow.command, (pattern, text) =>
      compileCommand(pattern, false)({ any: [text.replace(/:\*$/, " *")], safe: [], exact: [] }),
    ) &&
    coversPatterns(wide.domain, narrow.domain, (pattern, text) => compileDomain(pattern)(text)) &&
    coversPatterns(
      wide.path,
      narrow.path,
      (pattern, text) => pattern.endsWith("/**") && text.startsWith(pattern.slice(0, -2)),
    ) &&
    (["input", "arguments"] as const).every(
      (field) => wide[field] === undefined || sameJson(wide[field], narrow[field]),
    )
  );
}

function coversTools(wide: PolicyRule, narrow: PolicyRule): boolean {
  const patterns = listOf(wide.tool);
  if (wide.tool === undefined || patterns.includes("*")) return true;
  // A rule with a path also judges other tools' calls that open the file, so it can't be compared with one without.
  if (Boolean(wide.path) !== Boolean(narrow.path)) return false;
  const matches = (pattern: string, tool: string) => compileTool(pattern, wide.decision === "allow")(tool);
  if (narrow.tool !== undefined) return coversPatterns(wide.tool, narrow.tool, matches);
  // A rule that names no tool is for all tools, or, if it has a command, for those that run one.
  return patterns.some((pattern) => matches(pattern, "*") || Boolean(narrow.command && toolFacts(pattern).command));
}

/**
 * A pattern covers another if it matches that one's own text, with its `*` as a character. A rule with no pattern sets
 * no limit, so it covers any, and none covers it.
 */
function coversPatterns(
  wide: string | string[] | undefined,
  narrow: string | string[] | undefined,
  matches: (pattern: string, text: string) => boolean,
): boolean {
  if (wide === undefined) return true;
  if (narrow === undefined) return false;
  return listOf(narrow).every((text) => listOf(wide).some((pattern) => pattern === text || matches(pattern, text)));
}
