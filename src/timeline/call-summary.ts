import { timeOf } from "../json/time-of";
import { isRecord, nonEmpty } from "../json/record";
import type { HookEvent, ToolPair } from "../pairing/pairer";
import type { Decision } from "../policy/control-policy";
import type { Colour } from "../text/paint";
import { counted } from "../text/printable";
import { awaitedAgents } from "./awaited-agents";
import { durationText } from "./duration-text";
import type { CallFacts, Mark, Row } from "./model";

/** A call's status, in a reader's words. `ended` is a result from a host that does not tell success from failure. */
export type Outcome = "success" | "ended" | "failure" | "denied" | "no result" | "running";

/** The colour of each outcome, in the order of the totals. */
export const OUTCOME_COLOURS: Record<Outcome, Colour> = {
  success: "green",
  ended: "dim",
  failure: "red",
  denied: "red",
  "no result": "yellow",
  running: "yellow",
};

/** A pair's status, but `success` only where the host said so. */
export function statusOf({ status, post }: ToolPair): ToolPair["status"] | "ended" {
  return status === "success" && post?.toolpact_outcome === "unreported" ? "ended" : status;
}

/** A call for which no result will come is not running. One that succeeded was not denied, whatever the hook said. */
export function outcomeOf(pair: ToolPair): Outcome {
  const isDenied =
    pair.denied || pair.post?.toolpact_outcome === "denied" || loggedDecision(pair.pre)?.behavior === "deny";
  if (isDenied && pair.status !== "success") return "denied";
  const status = statusOf(pair);
  if (status !== "in_progress") return status;
  return pair.closed_by ? "no result" : "running";
}

/** What is shown of a pair beside its tool and input. */
export function factsOf(pair: ToolPair): CallFacts {
  const { pre } = pair;
  const { start, end } = timesOf(pair);
  return {
    outcome: outcomeOf(pair),
    durationMs: pair.duration_ms ?? timedDuration(pair),
    start,
    end,
    guessed: pre.toolpact_guessed === true || undefined,
    agent: nonEmpty(pre.agent_id) ?? nonEmpty(pre.parent_tool_use_id),
  };
}

/** Explains the marks that these calls have, a line for each. */
export function caveats(calls: readonly CallFacts[]): string[] {
  const lines: string[] = [];
  if (calls.some(({ outcome }) => outcome === "ended"))
    lines.push("ended: the call is over, and the file does not show whether it failed");
  if (calls.some(({ guessed }) => guessed))
    lines.push("guess: the events have no ids, so calls and results are joined by tool and input");
  return lines;
}

/** `3 calls: 2 success, 1 failure; 1.4 s in all`. A subagent's time counts once. */
export function totalsText(calls: readonly CallFacts[]): string {
  const byOutcome = new Map<string, number>();
  for (const { outcome } of calls) byOutcome.set(outcome, (byOutcome.get(outcome) ?? 0) + 1);
  const counts = Object.keys(OUTCOME_COLOURS)
    .filter((outcome) => byOutcome.has(outcome))
    .map((outcome) => `${byOutcome.get(outcome)} ${outcome}`);
  const awaited = awaitedAgents(calls);
  const ms = totalMs(calls.filter(({ agent }) => !awaited.has(agent)));
  const time = ms === null ? "" : `; ${durationText(ms)} in all`;
  return counted(calls.length, "call") + (counts.length > 0 ? `: ${counts.join(", ")}` : "") + time;
}

/** The sum of the calls' durations; null if none has one. */
export function totalMs(calls: readonly CallFacts[]): number | null {
  if (!calls.some(({ durationMs }) => typeof durationMs === "number")) return null;
  return calls.reduce((sum, { durationMs }) => sum + (durationMs ?? 0), 0);
}

/** When a call began and ended, in milliseconds since 1970, as far as its events say. */
export function timesOf({ pre, post }: ToolPair): { start?: number; end?: number } {
  const start = timeOf(pre.timestamp);
  const end = timeOf(post?.timestamp);
  return { start: Number.isFinite(start) ? start : undefined, end: end >= start ? end : undefined };
}

/** The time between a call's two events, where their dialect says that it is the call's. Some hosts print results late. */
function timedDuration(pair: ToolPair): number | null {
  if (pair.post?.toolpact_timed !== true) return null;
  const { start, end } = timesOf(pair);
  return start === undefined || end === undefined ? null : end - start;
}

/** The decision that `hook --policy --log` recorded beside the event that started a call. */
export function loggedDecision({ toolpact_decision: logged }: HookEvent): Decision | undefined {
  if (!isRecord(logged)) return undefined;
  const { behavior } = logged;
  if (behavior !== "allow" && behavior !== "ask" && behavior !== "deny") return undefined;
  return { behavior, message: nonEmpty(logged.message), rule: nonEmpty(logged.rule) };
}

/** A call's outcome, marked if it rests on a guess. */
export function statusText({ outcome, guessed }: CallFacts): string {
  return guessed ? `${outcome} (guess)` : outcome;
}

/** A row's marks, less the one that its outcome already says. */
export function marksBeside({ marks = [], call }: Row): Mark[] {
  return marks.filter((mark) => mark !== call?.outcome);
}
