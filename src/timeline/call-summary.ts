import { timeOf } from "../history/call-feed";
import type { ToolPair } from "../pairing/pairer";
import type { Colour } from "../text/paint";
import { counted } from "../text/printable";
import { durationText } from "./duration-text";
import { loggedDecision } from "./logged-decision";

/** A call's status, in a reader's words. */
export type Outcome = "success" | "failure" | "denied" | "no result" | "running";

/** The colour of each outcome, in the order of the totals. */
export const OUTCOME_COLOURS: Record<Outcome, Colour> = {
  success: "green",
  failure: "red",
  denied: "red",
  "no result": "yellow",
  running: "yellow",
};

/** A call for which no result will come is not running. One that succeeded was not denied, whatever the hook said. */
export function outcomeOf({ pre, status, closed_by }: ToolPair): Outcome {
  if (status !== "success" && loggedDecision(pre)?.behavior === "deny") return "denied";
  if (status !== "in_progress") return status;
  return closed_by ? "no result" : "running";
}

/** `3 calls: 2 success, 1 failure; 1.4 s in all`. */
export function totalsText(calls: readonly { outcome: string; durationMs: number | null }[]): string {
  const counts = Object.keys(OUTCOME_COLOURS).flatMap((outcome) => {
    const count = calls.reduce((sum, call) => sum + Number(call.outcome === outcome), 0);
    return count > 0 ? `${count} ${outcome}` : [];
  });
  const timed = calls.some(({ durationMs }) => typeof durationMs === "number");
  const time = timed
    ? `; ${durationText(calls.reduce((sum, { durationMs }) => sum + (durationMs ?? 0), 0))} in all`
    : "";
  return counted(calls.length, "call") + (counts.length > 0 ? `: ${counts.join(", ")}` : "") + time;
}

/** When a call began and ended, in milliseconds since 1970, as far as its events say. */
export function timesOf({ pre, post }: ToolPair): { start?: number; end?: number } {
  const [start, end] = [pre, post].map((event) => timeOf(event?.timestamp));
  return { ...(Number.isFinite(start) && { start }), ...(end! >= start! && { end }) };
}
