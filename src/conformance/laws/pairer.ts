import fc from "fast-check";
import { isRecord, own } from "../../json/record";
import { shown } from "../../json/schema";
import type { HookEvent, ToolPair } from "../../pairing/pairer";
import { comparablePairs, expectArray, expectSame, expectThat } from "../expect";
import type { Declared } from "../harness/protocol";
import { CLOSERS } from "../live-pairers";
import { anyValue, purityLaw } from "./any-provider";
import { law, lawOver, type Law } from "./law";
import { askAtLength, expectSameItems, FILLER, PAST_THE_STACK } from "./long-input";
import { closersLaw } from "./pairer-closers";
import { feedLaws } from "./pairer-feeds";
import { releaseLaws } from "./pairer-release";
import { realFeed } from "./real-events";

const POSTS = ["PostToolUse", "PostToolUseFailure"];
const kind = (event: unknown) => own(event, "hook_event_name") as string;
const duration = fc.option(fc.nat(5000), { nil: undefined });
const tool = fc.constantFrom("Read", "Bash", "mcp__a__b");

/** Calls with distinct ids, whose pre or post may be missing, in any order, among other events. */
const coreFeed = fc
  .tuple(
    fc.array(
      fc.record({
        tool,
        duration,
        pre: fc.nat(20),
        post: fc.nat(20),
        has: fc.constantFrom("both", "both", "pre", "post"),
        end: fc.constantFrom(...POSTS),
      }),
      { maxLength: 6 },
    ),
    fc.array(
      fc.tuple(
        fc.nat(20),
        fc.constantFrom<unknown>(
          null,
          7,
          "x",
          {},
          { hook_event_name: "Stop" },
          { hook_event_name: "PreToolUse", tool_name: "Read" },
        ),
      ),
      { maxLength: 3 },
    ),
  )
  .map(([calls, others]) => {
    const placed = calls.flatMap((call, index): [number, unknown][] => {
      const tool_use_id = `t${index}`;
      const pre: [number, unknown] = [call.pre, { hook_event_name: "PreToolUse", tool_use_id, tool_name: call.tool }];
      const post: [number, unknown] = [
        call.post,
        { hook_event_name: call.end, tool_use_id, tool_name: call.tool, duration_ms: call.duration },
      ];
      return call.has === "both" ? [pre, post] : [call.has === "pre" ? pre : post];
    });
    return [...placed, ...others].sort(([a], [b]) => a - b).map(([, event]) => event as HookEvent);
  });

function withPostsLast(events: HookEvent[]): HookEvent[] {
  const isPost = (event: HookEvent) => POSTS.includes(kind(event));
  return [...events.filter((event) => !isPost(event)), ...events.filter(isPost)];
}

const id = fc.constantFrom("a", "b");
const agent_id = fc.constantFrom(undefined, "sub");

/** One session's events, in which ids repeat. */
const liveFeed = fc.array(
  fc.oneof(
    fc.record({ hook_event_name: fc.constant("PreToolUse"), tool_use_id: id, tool_name: tool, agent_id }),
    fc.record({ hook_event_name: fc.constantFrom(...POSTS), tool_use_id: id, tool_name: tool, duration_ms: duration }),
    fc.record({
      hook_event_name: fc.constantFrom(...CLOSERS),
      agent_id,
      tool_calls: fc.array(fc.record({ tool_use_id: id }), { maxLength: 2 }),
    }),
  ),
  { maxLength: 10 },
) as fc.Arbitrary<HookEvent[]>;

const oddEvent = (freshId: string) =>
  fc.record(
    {
      hook_event_name: fc.oneof(fc.constant("PreToolUse"), fc.constantFrom(...POSTS), fc.constantFrom(...CLOSERS)),
      tool_use_id: fc.oneof({ arbitrary: fc.constant(freshId), weight: 3 }, anyValue),
      tool_name: tool,
      duration_ms: duration,
    },
    { requiredKeys: ["hook_event_name", "tool_use_id"] },
  );

/** The pairs of a feed in which no id is used twice. */
function pairsOf(events: readonly HookEvent[]) {
  const posts = new Map(events.filter((event) => POSTS.includes(kind(event))).map((post) => [post.tool_use_id, post]));
  return events
    .filter((pre) => kind(pre) === "PreToolUse" && pre.tool_use_id)
    .map((pre) => {
      const post = posts.get(pre.tool_use_id) ?? null;
      const outcome = post && kind(post) === "PostToolUse" ? "success" : "failure";
      const status = post ? outcome : "in_progress";
      return {
        tool_use_id: pre.tool_use_id,
        tool_name: pre.tool_name,
        status,
        duration_ms: post?.duration_ms ?? null,
        pre,
        post,
      };
    });
}

/** Calls that are all open at once and end in reverse, but for some whose posts come first. Other events stand between. */
function longFeed(calls: number, others: number): HookEvent[] {
  const all = (hook_event_name: string) =>
    Array.from({ length: calls }, (_, index) => ({ hook_event_name, tool_use_id: `t${index}`, tool_name: "Read" }));
  const posts = all("PostToolUse").reverse();
  const early = posts.splice(0, calls / 4);
  return [...early, ...all("PreToolUse"), ...Array<HookEvent>(others).fill(FILLER), ...posts];
}

/** The laws of a Pairer. */
export function pairerLaws(provider: Declared): Law[] {
  const { track, release, profiles } = provider;
  const isLive = Boolean(profiles?.includes("live-hooks"));
  const laws = [
    purityLaw("pairer", (freshId) =>
      fc
        .array(fc.oneof({ arbitrary: oddEvent(freshId), weight: 3 }, anyValue), { maxLength: 4 })
        .map((events) => ({ op: "pair", input: { events } })),
    ),
    law({
      id: "law/pairer/any-order",
      description: "calls with distinct ids pair in any order of arrival",
      requirements: ["PAIR-6", "PAIR-1", "PAIR-2", "PAIR-3", "PAIR-5", "PAIR-7"],
      inputs: () => fc.record({ events: coreFeed }),
      async check({ events }, ask) {
        expectSame(pairsOf(events), comparablePairs(await ask("pair", { events }), false));
      },
    }),
    law({
      id: "law/pairer/sessions-apart",
      description: "another session's events change nothing",
      requirements: ["PAIR-8"],
      inputs: () => fc.record({ mine: liveFeed, other: liveFeed }),
      async check({ mine, other }, ask) {
        const own = mine.map((event) => ({ ...event, session_id: "mine" }));
        const mixed = own.flatMap((event, index) => [
          ...other.slice(index, index + 1).map((one) => ({ ...one, session_id: "other" })),
          event,
        ]);
        const alone = await ask("pair", { events: own });
        const together = expectArray<ToolPair>(await ask("pair", { events: mixed })).filter(
          (pair) => pair?.pre?.session_id === "mine",
        );
        expectSame(comparablePairs(alone, true), comparablePairs(together, true));
      },
    }),
    law({
      id: "law/pairer/delivered-twice",
      description: "a feed in which each event comes twice gives the same pairs",
      requirements: ["PAIR-9"],
      inputs: () => fc.record({ events: coreFeed.map(withPostsLast) }),
      async check({ events }, ask) {
        const once = comparablePairs(await ask("pair", { events }), true);
        expectSame(
          once,
          comparablePairs(await ask("pair", { events: events.flatMap((event) => [event, event]) }), true),
        );
      },
    }),
    law({
      id: "law/pairer/real-events",
      description: "the fields of real events, and the events between them, change nothing and are kept",
      requirements: ["PAIR-13"],
      inputs: () => fc.record({ events: realFeed }),
      async check({ events }, ask) {
        const expected = comparablePairs(pairsOf(events), isLive);
        expectSame(expected, comparablePairs(await ask("pair", { events }), isLive));
        if (track)
          expectSame(expected, comparablePairs(own(await ask("track", { events }), "pairs"), isLive), "in track ");
      },
    }),
    closersLaw(provider),
    ...feedLaws(provider),
    ...[
      { name: "thousands", calls: 3000, others: 0 },
      { name: "past-the-stack", calls: 4, others: PAST_THE_STACK },
    ].map(({ name, ...size }) =>
      lawOver([size], {
        id: `law/pairer/${name}`,
        description: `${size.calls} calls pair in a feed of ${size.calls * 2 + size.others} events`,
        requirements: ["PAIR-12"],
        async check({ calls, others }, ask) {
          const events = longFeed(calls, others);
          const expected = pairsOf(events);
          expectSameItems(expected, comparablePairs(await askAtLength(ask, "pair", { events }), false));
          if (!track || others > 0) return;
          expectSameItems(expected, comparablePairs(own(await askAtLength(ask, "track", { events }), "pairs"), false));
        },
      }),
    ),
  ];
  const tracking = law({
    id: "law/pairer/track",
    description: "track gives the same pairs as pair, and pushes each one's last state",
    requirements: ["PAIR-11"],
    inputs: () => fc.record({ events: isLive ? fc.oneof(coreFeed, liveFeed) : coreFeed }),
    async check({ events }, ask) {
      const pairs = comparablePairs(await ask("pair", { events }), isLive);
      const tracked = await ask("track", { events });
      expectSame(pairs, comparablePairs(own(tracked, "pairs"), isLive), "track and pair differ ");
      const pushed = expectArray<ToolPair>(comparablePairs(own(tracked, "pushes"), isLive))
        .flat()
        .map((pair) => JSON.stringify(pair));
      for (const pair of expectArray<ToolPair>(pairs))
        expectThat(pushed.includes(JSON.stringify(pair)), () => `no push gave ${shown(pair)}`);
    },
  });
  if (!track) return laws;
  const calls = coreFeed.map((events) => events.filter((event) => isRecord(event) && kind(event) !== "Stop"));
  return [...laws, tracking, ...(release ? releaseLaws(calls, isLive ? liveFeed : undefined) : [])];
}
