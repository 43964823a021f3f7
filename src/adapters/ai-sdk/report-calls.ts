import type { CallOutcome, Guard } from "../../index";
import { causeOf } from "../../text/cause";
import type { Call, Part, Step, Tools } from "./ai-sdk-api";
import { guardedCall, judgeToolCall } from "./judge-tool-call";

const failure = (error: unknown) => ({ error: causeOf(error) });

/** Runs a tool, and reports the call when its value has come, or the last of its values if it streams them. */
export function reportRun(run: () => unknown, end: (outcome: CallOutcome) => void, abortSignal?: AbortSignal): unknown {
  function succeed(output: unknown): unknown {
    end({ output });
    return output;
  }

  function fail(error: unknown): never {
    end(failure(error));
    throw error;
  }

  async function* follow(outputs: AsyncIterable<unknown>): AsyncIterable<unknown> {
    let last: unknown;
    let outcome: CallOutcome | undefined;
    try {
      for await (const output of outputs) {
        last = output;
        yield output;
      }
      outcome = { output: last };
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

/** Reports the calls of a step that reached no `execute`: the held, the denied, the invalid and the provider's own. */
export function reportUnrunCalls({ content }: Step, tools: Tools, guard: Guard): void {
  const calls = content.filter((part): part is Part & Call => part.type === "tool-call");
  const outcomes = content.filter(({ type }) => type === "tool-result" || type === "tool-error");
  for (const call of calls) {
    const outcome = outcomes.find(({ toolCallId }) => toolCallId === call.toolCallId);
    const isJudged = !call.invalid && !call.providerExecuted;
    if (!outcome) {
      guard.report(guardedCall(call), isJudged ? judgeToolCall(call, tools[call.toolName], guard) : undefined)();
    } else if (!isJudged) {
      const ending = outcome.type === "tool-error" ? failure(outcome.error) : { output: outcome.output };
      guard.report(guardedCall(call), undefined)({ ...ending, isTimed: false });
    }
  }
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof (value as Partial<AsyncIterable<unknown>> | undefined)?.[Symbol.asyncIterator] === "function";
}
