import type { MappingContext, ToolCall } from "../mapping/tool-mapping";
import type { Decision } from "../policy/control-policy";
import type { Toolpact } from "./create-toolpact";
import { decideForHost, policyRequest } from "./decide-for-host";

/** Where a call is made. */
export interface CallSetting extends MappingContext {
  /** The ToolMapping that the tool's name belongs to. Absent where it is Claude's. */
  host?: string;
}

/** What an instance's policies decide of a call, in whosever names it is. */
export function judgeCall(toolpact: Toolpact, call: ToolCall, { host, ...context }: CallSetting): Decision | undefined {
  if (host === undefined) return toolpact.policy.decide(policyRequest(call, context));
  return decideForHost(toolpact.policy, toolpact.mapping(host), call, context);
}

/** The calls that the policies are asked about. */
export function claudeCalls(toolpact: Toolpact, call: ToolCall, { host, ...context }: CallSetting): ToolCall[] {
  return host === undefined ? [call] : toolpact.mapping(host).toClaude(call, context).calls;
}

/** Says which part of a call no rule covers, or why an allow was held back. */
export function explainCall(toolpact: Toolpact, call: ToolCall, setting: CallSetting): string[] {
  const explain = (one: ToolCall) => toolpact.policy.explain?.(policyRequest(one, setting)) ?? [];
  return [...new Set(claudeCalls(toolpact, call, setting).flatMap(explain))];
}
