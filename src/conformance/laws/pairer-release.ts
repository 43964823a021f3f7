import fc from "fast-check";
import { own } from "../../json/record";
import type { HookEvent, ToolPair } from "../../pairing/pairer";
import type { Ask } from "../case";
import { comparablePairs, expectArray, expectSame } from "../expect";
import { law, type Law } from "./law";

/** The feeds that the laws of `release` try. */
export interface ReleaseFeeds {
  /** Feeds in which no event needs a call that has been released. */
  plain: fc.Arbitrary<HookEvent[]>;
  /** Feeds with all that the Pairer claims to handle, such as late posts and reused ids. */
  any: fc.Arbitrary<HookEvent[]>;
  withClosedBy: boolean;
}

/** The laws of a tracker that has `release`. */
export function releaseLaws({ plain, any, withClosedBy }: ReleaseFeeds): Law[] {
  const pairsIn = (result: unknown) => expectArray<ToolPair>(comparablePairs(result, withClosedBy));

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
      since: "1.1",
      inputs: () => fc.record({ events: plain }),
      check: ({ events }, ask) => check(events, false, ask),
    }),
    law({
      id: "law/pairer/release-lossless",
      description: "a lossless release changes no pair, whatever comes later",
      requirements: ["PAIR-16"],
      since: "1.1",
      runs: 200,
      inputs: () => fc.record({ events: any }),
      check: ({ events }, ask) => check(events, true, ask),
    }),
  ];
}
