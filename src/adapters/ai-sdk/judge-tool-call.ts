import type { Decision, Guard, GuardedCall } from "../../index";
import { isRecord } from "../../json/record";
import type { Call, Tool } from "./ai-sdk-api";

/** A call as the guard takes it. A tool that takes a bare value has it in `input`. */
export function guardedCall({ toolCallId, toolName, input }: Call): GuardedCall {
  return { id: toolCallId, name: toolName, input: isRecord(input) ? input : { input } };
}

/** What a tool is to run with, after any rewrite. */
export function inputAfter(decision: Decision | undefined, { input }: Call): unknown {
  if (!decision?.updatedInput) return input;
  return isRecord(input) ? decision.updatedInput : decision.updatedInput.input;
}

/** What the policies decide of a call to this tool. */
export function judgeToolCall(call: Call, tool: Tool | undefined, guard: Guard, canAsk = true): Decision | undefined {
  const decision = guard.decide(guardedCall(call), canAsk);
  if (!decision?.updatedInput || tool?.execute) return decision;
  const message = "A policy rewrote the call, but the tool has no execute function that could be given the rewrite.";
  return { behavior: "deny", message, rule: decision.rule };
}
