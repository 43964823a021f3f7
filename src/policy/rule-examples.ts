import type { ProviderExample } from "../json/provider";
import { listOf } from "../json/record";
import { shown } from "../json/schema";
import type { CompiledRule } from "./compile-rule";
import type { ToolRequest } from "./control-policy";

const EXAMPLE_CWD = "/project";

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
  for (const [tool_name, facts] of Object.entries(rule.vocabulary.tools)) {
    const argument = rule.subject?.argumentOf?.(facts);
    if (argument && rule.matchesTool(tool_name)) return { tool_name, input: { [argument]: example }, cwd: EXAMPLE_CWD };
  }
  return { tool_name: example, input: {}, cwd: EXAMPLE_CWD };
}
