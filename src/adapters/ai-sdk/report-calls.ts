// A call's two events are recorded together, when it is over. So calls that share an id are never mixed up, even in
// runs that share their options, and a run that is cut off leaves nothing in the tracker.
import type { HookEvent } from "../../pairing/pairer";
import type { Decision } from "../../policy/control-policy";
import { causeOf } from "../../text/cause";
import type { CallGuard } from "../sdk/call-guard";
import type { Call, Part, Step, Tools } from "./ai-sdk-api";
import { argumentsOf, judgeToolCall } from "./judge-tool-call";

const success = (output: unknown) => ({ hook_event_name: "PostToolUse", tool_response: output });
const failure = (error: unknown) => ({ hook_event_name: "PostToolUseFailure", error: causeOf(error) });

/** Runs a tool, and reports the call when its value has come, or the last of its values if it streams them. */
export function reportRun(
  call: Call,
  decision: Decision | undefined,
  guard: CallGuard,
  run: () => unknown,
  abortSignal?: AbortSignal,
): unknown {
  const pre = { ...preOf(call, decision), timestamp: new Date().toISOString() };
  const start = performance.now();

  function end(outcome: HookEvent): void {
    const duration_ms = performance.now() - start;
    guard.record(pre);
    guard.record({ ...fieldsOf(call), ...outcome, duration_ms });
  }

  function succeed(output: unknown): unknown {
    end(success(output));
    return output;
  }

  function fail(error: unknown): never {
    end(failure(error));
    throw error;
  }

  async function* follow(outputs: AsyncIterable<unknown>): AsyncIterable<unknown> {
    let last: unknown;
    let outcome: HookEvent | undefined;
    try {
      for await (const output of outputs) {
        last = output;
        yield output;
      }
      outcome = success(last);
    } catch (error) {
      outcome = failure(error);
      throw error;
    } finally {
      // After an abort, version 7 closes the generator at its next value, which neither ends the loop nor throws.
      end(outcome ?? failure(abortSignal?.reason ?? "The tool was stopped before its last value."));
    }
  }

  try {
    const result = run();
    return isAsyncIterable(result) ? follow(result) : Promise.resolve(result).then(succeed, fail);
  } catch (error) {
    return fail(error);
  }
}

/** Reports a call that gets no result in this run. */
export function reportUnanswered(call: Call, decision: Decision | undefined, guard: CallGuard): void {
  guard.record(preOf(call, decision));
  guard.record({ hook_event_name: "PostToolBatch", tool_calls: [fieldsOf(call)] });
}

/** Reports the calls of a step that reached no `execute`: the held, the denied, the invalid and the provider's own. */
export function reportUnrunCalls({ content }: Step, tools: Tools, guard: CallGuard): void {
  const calls = content.filter((part): part is Part & Call => part.type === "tool-call");
  const outcomes = content.filter(({ type }) => type === "tool-result" || type === "tool-error");
  for (const call of calls) {
    const outcome = outcomes.find(({ toolCallId }) => toolCallId === call.toolCallId);
    const isJudged = !call.invalid && !call.providerExecuted;
    if (!outcome) {
      reportUnanswered(call, isJudged ? judgeToolCall(call, tools[call.toolName], guard) : undefined, guard);
    } else if (!isJudged) {
      const ending = outcome.type === "tool-error" ? failure(outcome.error) : success(outcome.output);
      guard.record(preOf(call, undefined));
      guard.record({ ...fieldsOf(call), ...ending });
    }
  }
}

function fieldsOf(call: Call): HookEvent {
  return { tool_use_id: call.toolCallId, tool_name: call.toolName, tool_input: argumentsOf(call) };
}

function preOf(call: Call, decision: Decision | undefined): HookEvent {
  return { hook_event_name: "PreToolUse", ...fieldsOf(call), toolpact_decision: decision };
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof (value as Partial<AsyncIterable<unknown>> | undefined)?.[Symbol.asyncIterator] === "function";
}
