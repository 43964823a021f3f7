import { sameJson } from "../json/difference";
import { listOf } from "../json/record";
import type { CompiledRule } from "./compile-rule";
import { compileCommand, compileDomain, compileTool } from "./name-patterns";
import { argumentFor } from "./rule-examples";
import { parseShell } from "./shell-syntax";
import { strictest } from "./strictest";
import { toolFacts, TOOLS } from "./vocabulary";

/** Says of each rule that can never decide why that is. Throws if a rule's schema is not usable. */
export function deadRules(rules: readonly CompiledRule[]): string[] {
  return rules.flatMap((rule, index) => {
    if (rule.written.input !== undefined) rule.validator();
    const winner = rules.find((other, at) => {
      const [first, second] = at < index ? [other, rule] : [rule, other];
      return at !== index && strictest([first.decision, second.decision]) === other.decision && covers(other, rule);
    });
    const why = whyNoMatch(rule) ?? (winner && `"${winner.decision.rule}" matches all that it does, and wins`);
    return why ? `the rule "${rule.decision.rule}" can never decide: ${why}` : [];
  });
}

function whyNoMatch(rule: CompiledRule): string | undefined {
  const { command, path, domain, decision } = rule.written;
  if (domain && (command ?? path)) return "no call has both a domain and a command or a path";
  const hasIt = Object.entries(TOOLS).some(
    ([name, facts]) => rule.matchesTool(name) && (argumentFor(rule, facts) ?? (path && facts.command)),
  );
  if (rule.needsActions && !hasIt) return `none of its tools has a ${command ? "command" : path ? "path" : "domain"}`;
  if (path && listOf(path).every((pattern) => pattern.startsWith("!"))) return "it has only exceptions";
  if (domain && listOf(domain).every((pattern) => pattern.includes("/"))) return "a domain is a host name, not a URL";
  const isCompound = (pattern: string) => parseShell(pattern).commands.length > 1;
  return command && decision === "allow" && listOf(command).every(isCompound)
    ? "an allow is matched against one simple command at a time"
    : undefined;
}

/** A pattern covers another if it matches that one's own text, with its `*` as a character. */
function covers({ written: wide }: CompiledRule, { written: narrow }: CompiledRule): boolean {
  const each = (field: "tool" | "command" | "domain" | "path", matches: (pattern: string, text: string) => boolean) =>
    wide[field] === undefined ||
    listOf(narrow[field] ?? "\0").every((text) =>
      listOf(wide[field]).some((pattern) => pattern === text || matches(pattern, text)),
    );
  const hasExceptions = listOf(wide.path).some((pattern) => pattern.startsWith("!"));
  const commandOf = (text: string) => [text.replace(/:\*$/, " *")];
  return (
    // A rule with a path reaches into other tools' calls, as one without does not.
    (wide.tool === undefined || Boolean(wide.path) === Boolean(narrow.path) || listOf(wide.tool).includes("*")) &&
    each(
      "tool",
      (pattern, text) =>
        pattern === "*" ||
        compileTool(pattern, wide.decision === "allow")(text) ||
        (text === "\0" && Boolean(narrow.command && toolFacts(pattern).command)),
    ) &&
    each(
      "command",
      (pattern, text) => text !== "\0" && compileCommand(pattern, false)({ any: commandOf(text), safe: [], exact: [] }),
    ) &&
    each("domain", (pattern, text) => text !== "\0" && compileDomain(pattern)(text)) &&
    each("path", (pattern, text) => pattern.endsWith("/**") && text.startsWith(pattern.slice(0, -2))) &&
    !hasExceptions &&
    (["input", "arguments"] as const).every(
      (field) => wide[field] === undefined || sameJson(wide[field], narrow[field]),
    )
  );
}
