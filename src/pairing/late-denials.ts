// Claude Code tells of some denials only after the call: a hook's event names one, and a stream's last line lists them.

import { nonEmpty, obtain, own } from "../json/record";
import type { HookEvent, ToolPair } from "./pairer";

/** A call's id and session, and the position in the feed of the event that speaks of it. */
export interface CallMention {
  id: unknown;
  session: string | undefined;
  position: number;
}

/** The denials that one event of a feed reports. */
export function denialsIn(event: HookEvent, position: number): CallMention[] {
  const denials = own(event, "hook_event_name") === "PermissionDenied" ? [event] : own(event, "permission_denials");
  if (!Array.isArray(denials)) return [];
  return denials.map((denial) => ({ id: own(denial, "tool_use_id"), session: nonEmpty(event.session_id), position }));
}

/** The calls that were denied. An id may be used again, so a denial means the last call before it that has its id. */
export function deniedAmong<Call>(
  calls: readonly Call[],
  denials: readonly CallMention[],
  startOf: (call: Call) => CallMention,
): Set<Call> {
  if (denials.length === 0) return new Set();
  const byId = new Map<unknown, Call[]>();
  for (const call of calls) obtain(byId, startOf(call).id, () => []).push(call);
  const denied = denials.map(({ id, session, position }) =>
    byId.get(id)?.findLast((call) => startOf(call).position < position && startOf(call).session === session),
  );
  return new Set(denied.filter((call) => call !== undefined));
}

/** The pairs of a feed, with `denied` on those that it reports as denied. A call that succeeded was not. */
export function withDenials(
  pairs: ToolPair[],
  events: readonly HookEvent[],
  positionOf: (pre: HookEvent) => number,
): ToolPair[] {
  const candidates = pairs.filter(({ status }) => status !== "success");
  const denied = deniedAmong(candidates, events.flatMap(denialsIn), ({ pre, tool_use_id }) => ({
    id: tool_use_id,
    session: nonEmpty(pre.session_id),
    position: positionOf(pre),
  }));
  return pairs.map((pair) => (denied.has(pair) ? { ...pair, denied: true } : pair));
}
