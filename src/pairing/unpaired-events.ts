import type { HookEvent, ToolPair } from "./pairer";

/** The events that are in no pair, in order: second deliveries, posts with no pre, and events of other kinds. */
export function unpairedEvents(events: readonly HookEvent[], pairs: readonly ToolPair[]): HookEvent[] {
  // Counted, because one object that is delivered twice is in a pair only once.
  const uses = new Map<HookEvent | null, number>();
  for (const { pre, post } of pairs) {
    uses.set(pre, (uses.get(pre) ?? 0) + 1);
    if (post) uses.set(post, (uses.get(post) ?? 0) + 1);
  }
  return events.filter((event) => {
    const left = uses.get(event) ?? 0;
    if (left > 0) uses.set(event, left - 1);
    return left === 0;
  });
}
