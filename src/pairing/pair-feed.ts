import { nonEmpty, obtain } from "../json/record";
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
 * call's events are let go as soon as it has its post, and only its summary stays.
 */
export function pairFeed<Summary>(
  feed: Iterable<HookEvent>,
  pairer: Pairer,
  summarise: (pair: ToolPair) => Summary,
): PairedFeed<Summary> {
  /** By position in the feed, the kind of each event that is in no pair so far. */
  const kinds: (string | undefined)[] = [];
  const kindNames = new Map<string, string>();

  function* numbered(): Generator<HookEvent> {
    for (const event of feed) {
      const kind = nonEmpty(event.hook_event_name) ?? "other";
      // Reuse the kind's string, so that a long feed holds each one once.
      kinds.push(obtain(kindNames, kind, () => kind));
      // Numbered, because a Pairer may copy its events.
      yield { ...event, toolpact_position: kinds.length - 1 };
    }
  }

  const calls: { position: number; summary: Summary }[] = [];
  for (const pair of settledPairs(numbered(), pairer)) {
    const position = pair.pre.toolpact_position as number;
    calls.push({ position, summary: summarise(pair) });
    kinds[position] = undefined;
    if (pair.post) kinds[pair.post.toolpact_position as number] = undefined;
  }

  const unpaired = new Map<string, number>();
  for (const kind of kinds) {
    if (kind !== undefined) unpaired.set(kind, (unpaired.get(kind) ?? 0) + 1);
  }
  return { calls: calls.sort((a, b) => a.position - b.position).map((call) => call.summary), unpaired };
}

/** Each pair once, as soon as no later event can change it. */
function* settledPairs(events: Iterable<HookEvent>, pairer: Pairer): Generator<ToolPair> {
  const tracker = pairer.track?.();
  if (!tracker?.release) {
    yield* pairer.pair([...events]);
    return;
  }
  for (const event of events) {
    tracker.push(event);
    yield* tracker.release({ lossless: true });
  }
  yield* tracker.pairs();
}
