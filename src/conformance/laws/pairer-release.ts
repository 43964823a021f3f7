import fc from "fast-check";
import { own } from "../../json/record";
import type { HookEvent, ToolPair } from "../../pairing/pairer";
import type { Ask } from "../case";
import { comparablePairs, expectArray, expectSame } from "../expect";
import { law, type Law } from "./law";

/** The laws of a tracker that has `release`. `calls` has distinct ids; `live` has late posts and reused ids too. */
export function releaseLaws(calls: fc.Arbitrary<HookEvent[]>, live: fc.Arbitrary<HookEvent[]> | undefined): Law[] {
  const closed = calls.map((events) => [...events, { hook_event_name: "Stop" }]);
  const pairsIn = (result: unknown) => expectArray<ToolPair>(comparablePairs(result, live !== undefined));

  /** Releases after every event. What is due must leave at once, in order, and nothing may be lost or come twice. */
  async function check(feed: HookEvent[], lossless: boolean, ask: Ask): Promise<void> {
    // Numbered, so that two pres which look alike can be told apart.
    const events = feed.map((event, position) => ({ ...event, position }));
    const positionOf = (pair: ToolPair) => Number(pair?.pre?.position);
    const isDue = (pair: ToolPair) => Boolean(pair?.post || (!lossless && pair?.closed_by));
    const inOrder = (pairs: ToolPair[]) => pairs.toSorted((a, b) => positionOf(a) - positionOf(b));

    const result = await ask("release", { events, options: { lossless } });
    const given: ToolPair[] = [];
    for (const position of events.keys()) {
      const step = String(position);
      const released = pairsIn(own(own(result, "releases"), step));
      const due = inOrder(pairsIn(own(own(result, "pushes"), step)).filter(isDue));
      expectSame(due, released, `in the release after event ${position} `);
      given.push(...released);
    }
    const all = inOrder([...given, ...pairsIn(own(result, "pairs"))]);
    expectSame(pairsIn(await ask("pair", { events })), all, "released and held pairs together differ from pair ");
  }

  return [
    law({
      id: "law/pairer/release",
      description: "release gives each ended pair once, forgets it, and keeps the open ones",
      requirements: ["PAIR-16"],
      // No event of these feeds needs a call that has been released.
      inputs: () => fc.record({ events: live ? fc.oneof(calls, closed) : calls }),
      check: ({ events }, ask) => check(events, false, ask),
    }),
    law({
      id: "law/pairer/release-lossless",
      description: "a lossless release changes no pair, whatever comes later",
      requirements: ["PAIR-16"],
      runs: 200,
      inputs: () => fc.record({ events: live ? fc.oneof(calls, live) : calls }),
      check: ({ events }, ask) => check(events, true, ask),
    }),
  ];
}
