import { isRecord } from "../../json/record";
import type { Decision } from "../../policy/control-policy";
import type { CallGuard } from "../sdk/call-guard";
import type { Call, Tool } from "./ai-sdk-api";

/** A call's arguments as policies and events have them: a tool that takes a bare value has it in `input`. */
export function argumentsOf({ input }: Call): Record<string, unknown> {
  return isRecord(input) ? input : { input };
}

/** What a tool is to run with, after any rewrite. */
export function inputAfter(decision: Decision | undefined, { input }: Call): unknown {
  if (!decision?.updatedInput) return input;
  return isRecord(input) ? decision.updatedInput : decision.updatedInput.input;
}

/** What the policies decide of a call to this tool. */
export function judgeToolCall(call: Call, tool: Tool | undefined, guard: CallGuard): Decision | undefined {
  const decision = guard.judge({ name: call.toolName, input: argumentsOf(call) }, { host: guard.mapping?.host });
  if (!decision?.updatedInput || tool?.execute) return decision;
  const message = "A policy rewrote the call, but the tool has no execute function that could be given the rewrite.";
  return { behavior: "deny", message, rule: decision.rule };
}
