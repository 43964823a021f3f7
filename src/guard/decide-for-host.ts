import { sameJson } from "../json/difference";
import type { MappingContext, ToolCall, ToolMapping } from "../mapping/tool-mapping";
import { sourceOf } from "../policy/call-source";
import type { CallSource, ControlPolicy, Decision, ToolRequest } from "../policy/control-policy";
import { strictest } from "../policy/strictest";

/** All that a policy is told beside the call. */
export type RequestContext = MappingContext & CallSource & Pick<ToolRequest, "isOtherName" | "typingIsUnseen">;

/** A call in Claude's names, as a policy takes it. */
export function policyRequest({ name, input }: ToolCall, context: RequestContext): ToolRequest {
  const { cwd, project, isOtherName, typingIsUnseen } = context;
  const request: ToolRequest = { tool_name: name, input };
  if (cwd) request.cwd = cwd;
  if (project) request.project = project;
  if (isOtherName) request.isOtherName = isOtherName;
  if (typingIsUnseen) request.typingIsUnseen = typingIsUnseen;
  return Object.assign(request, sourceOf(context));
}

/** One decision on several calls: the strictest, but an allow only if all of them are allowed. */
export function decisionOfAll(decisions: readonly (Decision | undefined)[]): Decision | undefined {
  const verdict = strictest(decisions);
  return verdict?.behavior === "allow" && decisions.includes(undefined) ? undefined : verdict;
}

/**
 * Judges a host's call by rules that are written in Claude's names. Of several calls the strictest decision holds, and
 * an allow needs all of them allowed. A rewrite comes back in the host's names.
 *
 * @example
 * ```js
 * import { createToolpact, decideForHost, loadPolicy } from "toolpact";
 *
 * const toolpact = createToolpact({ plugins: [await loadPolicy("guardrails")] });
 * const piCall = { name: "bash", input: { command: "rm -rf /" } };
 *
 * const decision = decideForHost(toolpact.policy, toolpact.mapping("pi"), piCall);
 * console.log(decision.behavior); // deny
 * ```
 */
export function decideForHost(
  policy: ControlPolicy,
  mapping: ToolMapping,
  call: ToolCall,
  context: MappingContext & CallSource = {},
): Decision | undefined {
  const decide = (one: ToolCall) =>
    policy.decide(policyRequest(one, { typingIsUnseen: mapping.typingIsUnseen, ...context }));
  const { calls, notes } = mapping.toClaude(call, context);
  if (calls.length === 0) {
    const name =
      mapping.tools.find((tool) => [tool.host, ...(tool.aliases ?? [])].includes(call.name))?.claude ?? call.name;
    const message = `The rules can't be applied, since the call has no form in Claude's tools. ${notes.join(" ")}`;
    return strictest([{ behavior: "ask", message, rule: "untranslatable" }, decide({ name, input: call.input })]);
  }
  const decisions = calls.map(decide);
  const verdict = strictest(decisions);
  if (!verdict || verdict.behavior === "deny") return verdict;
  if (!decisions.some((decision) => decision?.updatedInput)) return decisionOfAll(decisions);
  // A call that came in Claude's own names, as some hooks spell a command, needs no way back.
  const isMapped = mapping.tools.some(({ host }) => host === call.name);
  if (!isMapped && sameJson(calls, [call])) return verdict;
  const back =
    calls.length === 1
      ? mapping.toHost({ name: calls[0]!.name, input: verdict.updatedInput! }, { cwd: context.cwd })
      : undefined;
  if (back?.fidelity === "exact" && back.calls.length === 1 && back.calls[0]!.name === call.name)
    return { ...verdict, updatedInput: back.calls[0]!.input };
  return {
    behavior: "deny",
    message: `A policy rewrote the call into one that ${call.name} can't say exactly.`,
    rule: verdict.rule,
  };
}
