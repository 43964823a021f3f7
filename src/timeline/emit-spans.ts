import { parseExactly, stringifyExactly } from "../json/exact-numbers";
import { nonEmpty } from "../json/record";
import type { ToolPair } from "../pairing/pairer";
import { loggedDecision, outcomeOf, timesOf, type Outcome } from "./call-summary";

/** The part of an OpenTelemetry `Tracer` that is used, so that `@opentelemetry/api` need not be installed. */
export interface SpanTracer {
  /** Starts a span in the active context. */
  startSpan(name: string, options: { startTime: Date; attributes: Record<string, string> }): EmittedSpan;
}

/** The part of an OpenTelemetry `Span` that is used. */
export interface EmittedSpan {
  /** Marks a failure. */
  setStatus(status: { code: number; message?: string }): unknown;
  /** Ends the span. */
  end(endTime: Date): unknown;
}

/** What {@link emitSpans} takes. Arguments and results may hold secrets, so neither is sent unless it is asked for. */
export interface SpanOptions {
  /** Adds `gen_ai.tool.call.arguments`. */
  includeArguments?: boolean;
  /** Adds `gen_ai.tool.call.result` to a success, and the error's text to the status of a failure. */
  includeResults?: boolean;
}

/** `SpanStatusCode.ERROR` */
const ERROR = 2;

const ERROR_TYPES: Partial<Record<Outcome, string>> = { failure: "tool_error", denied: "denied" };

/**
 * Gives one `execute_tool` span for each call that is over, by OpenTelemetry's GenAI conventions. A call that is still
 * running gets none. Times come from the events' `timestamp`; without one, the span ends now.
 *
 * @param pairs - The calls, as a Pairer gives them.
 * @param tracer - An OpenTelemetry tracer.
 * @param options - What a span tells besides the tool and the outcome.
 */
export function emitSpans(
  pairs: readonly ToolPair[],
  tracer: SpanTracer,
  { includeArguments, includeResults }: SpanOptions = {},
): void {
  for (const pair of pairs) {
    const outcome = outcomeOf(pair);
    if (outcome === "running") continue;
    const { pre, post, duration_ms } = pair;
    const decision = loggedDecision(pre);
    const errorType = ERROR_TYPES[outcome];
    const times = timesOf(pair);
    const end = times.end ?? (times.start === undefined ? Date.now() : times.start + (duration_ms ?? 0));
    const hasResult = includeResults && outcome === "success";
    const attributes = {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": pair.tool_name,
      "gen_ai.tool.call.id": hasModelsId(pair) ? pair.tool_use_id : undefined,
      "gen_ai.conversation.id": nonEmpty(pre.session_id),
      "gen_ai.agent.name": nonEmpty(pre.agent_type),
      "gen_ai.tool.call.arguments": includeArguments ? jsonOf(pre.tool_input) : undefined,
      "gen_ai.tool.call.result": hasResult ? jsonOf(post?.tool_response) : undefined,
      "error.type": errorType,
      // A subagent's id names one run, and `gen_ai.agent.id` is for an agent that lasts.
      "toolpact.agent_id": nonEmpty(pre.agent_id),
      "toolpact.closed_by": pair.closed_by,
      "toolpact.outcome": outcome === "ended" ? "unreported" : undefined,
      "toolpact.decision": decision?.behavior,
      "toolpact.rule": decision?.rule,
    };
    const span = tracer.startSpan(`execute_tool ${pair.tool_name}`, {
      // The duration leaves out the wait for permission, which the first timestamp includes.
      startTime: new Date(duration_ms === null ? (times.start ?? end) : end - duration_ms),
      attributes: Object.fromEntries(
        Object.entries(attributes).filter((entry): entry is [string, string] => typeof entry[1] === "string"),
      ),
    });
    const message = includeResults ? nonEmpty(post?.error) : undefined;
    if (errorType) span.setStatus({ code: ERROR, ...(message && { message }) });
    span.end(new Date(end));
  }
}

/** The conventions want no id that was made up: a guessed one, or the `NAME#1` of a call that pairs by name. */
function hasModelsId({ pre, tool_use_id, tool_name }: ToolPair): boolean {
  return pre.toolpact_guessed !== true && !tool_use_id.startsWith(`${tool_name}#`);
}

/** A value as JSON. The conventions ask that an object which came as JSON text is not quoted a second time. */
function jsonOf(value: unknown): string | undefined {
  if (typeof value !== "string" || !/^\s*[{[]/.test(value)) return stringifyExactly(value);
  try {
    return stringifyExactly(parseExactly(value));
  } catch {
    return stringifyExactly(value);
  }
}
