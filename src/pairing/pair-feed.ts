import { extensibleCopy, nonEmpty, obtain } from "../json/record";
import type { HookEvent, Pairer, ToolPair } from "./pairer";

/** What is left of a feed once it is paired. */
export interface PairedFeed<Summary> {
  /** A summary of each pair, in the order of their pres. */
  calls: Summary[];
  /** How many events of each kind are in no pair. The kinds are in the order of the first such event. */
  unpaired: Map<string, number>;
}

/**
 * Pairs a feed that may not fit in memory, with the same result as `pair`. Where the Pairer's tracker has `release`, a
 * call's events are let go as soon as it has its post, and only its summary stays. It marks the events with their place.
 */
export function pairFeed<Summary>(
  feed: Iterable<HookEvent>,
  pairer: Pairer,
  summarise: (pair: ToolPair) => Summary,
): PairedFeed<Summary> {
  /** By position in the feed, the kind of each event that is in no pair so far. */
  const kinds: (string | undefined)[] = [];
  const kindNames = new Map<string, string>();
  /** The summaries in the order in which their calls ended, and the position of each one's pre. */
  const summaries: Summary[] = [];
  const positions: number[] = [];

  // Numbered, because a Pairer may copy its events.
  function numbered(event: HookEvent): HookEvent {
    const kind = nonEmpty(event.hook_event_name) ?? "other";
    const isFresh = event.toolpact_position === undefined && Object.isExtensible(event);
    const marked = isFresh ? event : extensibleCopy(event);
    marked.toolpact_position = kinds.length;
    // Reuse the kind's string, so that a long feed holds each one once.
    kinds.push(obtain(kindNames, kind, () => kind));
    return marked;
  }

  function settle(pair: ToolPair): void {
    const position = pair.pre.toolpact_position as number;
    summaries.push(summarise(pair));
    positions.push(position);
    kinds[position] = undefined;
    if (pair.post) kinds[pair.post.toolpact_position as number] = undefined;
  }

  const tracker = pairer.track?.();
  if (tracker?.release) {
    for (const event of feed) {
      tracker.push(numbered(event));
      for (const pair of tracker.release({ lossless: true })) settle(pair);
    }
    tracker.pairs().forEach(settle);
  } else {
    pairer.pair(Array.from(feed, numbered)).forEach(settle);
  }

  const unpaired = new Map<string, number>();
  for (const kind of kinds) {
    if (kind !== undefined) unpaired.set(kind, (unpaired.get(kind) ?? 0) + 1);
  }
  const order = Array.from(positions.keys()).sort((a, b) => positions[a]! - positions[b]!);
  return { calls: order.map((index) => summaries[index]!), unpaired };
}
