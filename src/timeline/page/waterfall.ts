import type { CallFacts } from "../model";
import type { Bar } from "./page-model";

/** A call on the clock. */
interface Timed {
  call: CallFacts;
  start: number;
  ms: number;
}

/** A chain of overlapping calls may stretch the scale to this many times the slowest call, and no further. */
const MOST_STRETCH = 2;

/**
 * Gives each call that has a duration a bar. All bars have one scale, so that their lengths can be compared. The time
 * between calls is left out, or no bar would be wide enough to see: a bar starts at the left edge, unless the call
 * overlaps earlier ones of its session, and then it is as far from them as it started after them. A call in the
 * background that began when its starter was over has its bar after that one's.
 */
export function drawBars(
  sessions: readonly (readonly CallFacts[])[],
  starters: ReadonlyMap<CallFacts, CallFacts>,
): { bars: Map<CallFacts, Bar>; scaleMs: number } {
  const slowest = sessions.flat().reduce((most, { durationMs }) => Math.max(most, durationMs ?? 0), 0);
  const offsets = sessions.flatMap((calls) => offsetsOf(calls, slowest * MOST_STRETCH));
  const byCall = new Map(offsets.map((offset) => [offset.call, offset]));
  for (const offset of offsets) {
    const starter = starters.get(offset.call);
    const before = starter && byCall.get(starter);
    const overlaps = (offset.call.start ?? Infinity) < (starter?.end ?? -Infinity);
    if (before && !overlaps) offset.start = Math.max(offset.start, before.start + before.ms);
  }
  const scaleMs = offsets.reduce((most, { start, ms }) => Math.max(most, start + ms), 0);
  const fraction = (ms: number) => Number((ms / (scaleMs || 1)).toFixed(4));
  return { bars: new Map(offsets.map(({ call, start, ms }) => [call, [fraction(start), fraction(ms)]])), scaleMs };
}

/** Each call, with its start counted from that of the first call in its run of overlapping ones. */
function offsetsOf(calls: readonly CallFacts[], longestRun: number): Timed[] {
  const timed: Timed[] = [];
  const offsets: Timed[] = [];
  for (const call of calls) {
    const ms = call.durationMs;
    if (typeof ms !== "number") continue;
    // A duration leaves out the wait for permission, which the first timestamp includes.
    if (call.end !== undefined) timed.push({ call, start: call.end - ms, ms });
    else offsets.push({ call, start: 0, ms });
  }
  let runStart = 0;
  let runEnd = -Infinity;
  for (const { call, start, ms } of timed.sort((a, b) => a.start - b.start)) {
    if (start >= runEnd || start + ms - runStart > longestRun) runStart = start;
    runEnd = Math.max(runEnd, start + ms);
    offsets.push({ call, start: start - runStart, ms });
  }
  return offsets;
}
