import type { ProviderExample } from "../json/provider";
import { listOf } from "../json/record";
import { shown } from "../json/schema";
import type { CompiledRule } from "./compile-rule";
import type { ToolRequest } from "./control-policy";
import type { ToolFacts } from "./vocabulary";

const EXAMPLE_CWD = "/project";

/** The argument of a tool that holds what a rule is about. */
export function argumentFor({ written }: CompiledRule, facts: ToolFacts): string | undefined {
  if (written.command) return facts.command;
  if (written.path) return facts.read ?? facts.edit;
  return facts.url;
}

/** A rule's examples, for conformance. */
export function ruleExamples(rule: CompiledRule): ProviderExample[] {
  const id = rule.decision.rule;
  const matched = { type: "array", contains: { const: id } };
  const { match, notMatch } = rule.written.examples ?? {};
  const examples = (given: typeof match, verb: string, schema: ProviderExample["schema"]) =>
    listOf(given).map((example) => ({
      description: `${id} ${verb} ${shown(example)}`,
      op: "matchingRules",
      input: { request: requestOf(rule, example) },
      schema,
    }));
  return [...examples(match, "matches", matched), ...examples(notMatch, "does not match", { not: matched })];
}

function requestOf(rule: CompiledRule, example: string | ToolRequest): ToolRequest {
  if (typeof example !== "string") return { cwd: EXAMPLE_CWD, ...example };
  const tools = rule.needsActions ? Object.entries(rule.vocabulary.tools) : [];
  const [tool_name, facts] = tools.find(([name, one]) => argumentFor(rule, one) && rule.matchesTool(name)) ?? [];
  return {
    tool_name: tool_name ?? example,
    input: facts ? { [argumentFor(rule, facts)!]: example } : {},
    cwd: EXAMPLE_CWD,
  };
}
