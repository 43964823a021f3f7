import fc from "fast-check";
import { sameJson } from "../../json/difference";
import { own } from "../../json/record";
import type { HookEvent, ToolPair } from "../../pairing/pairer";
import type { Ask } from "../case";
import { comparablePairs, expectArray, expectSame } from "../expect";
import type { Declared } from "../harness/protocol";
import { law, lawOver, type Law } from "./law";
import { askAtLength, expectSameItems } from "./long-input";

const eventOf =
  (hook_event_name: string) =>
  (tool_use_id: string, fields: object = {}): HookEvent => ({
    hook_event_name,
    tool_use_id,
    tool_name: "Bash",
    ...fields,
  });
const pre = eventOf("PreToolUse");
const post = eventOf("PostToolUse");
const failure = eventOf("PostToolUseFailure");
const STOP = { hook_event_name: "Stop" };

/** Events, and for each pair the places of its pre and its post among them, then what closed it. */
type Scenario = { events: HookEvent[]; pairs: [pre: number, post: number | null, closedBy?: string][] };

const numbered = (events: readonly HookEvent[]) => events.map((event, position) => ({ ...event, position }));

const BY_PLACES = "with each pair as [its pre's position, its post's position, closed_by], ";

function placesOf(pairs: unknown): unknown[] {
  return expectArray<ToolPair>(pairs).map((pair) => [
    pair?.pre?.position,
    pair?.post?.position ?? null,
    ...(pair?.closed_by ? [pair.closed_by] : []),
  ]);
}

/** Pairs of inputs that a careless comparison takes for one. */
const LOOK_ALIKES = [
  [{ edits: [{ new_string: "a" }] }, { edits: [{ new_string: "b" }] }],
  [{ command: "ls" }, { command: "ls", timeout: 5 }],
  [{ command: `${"x".repeat(900)}a` }, { command: `${"x".repeat(900)}b` }],
  [{ paths: ["a", "b"] }, { paths: ["b", "a"] }],
  [{ limit: 1 }, { limit: "1" }],
];

const SHARED_IDS: Scenario[] = [
  ...LOOK_ALIKES.map(([one, other]): Scenario => {
    const [first, second] = [{ tool_input: one }, { tool_input: other }];
    return {
      events: [pre("a", first), pre("a", second), failure("a", second), post("a", first)],
      pairs: [
        [0, 3],
        [1, 2],
      ],
    };
  }),
  {
    events: [pre("a", { tool_name: "Read" }), pre("a", { tool_name: "Grep" }), post("a", { tool_name: "Edit" })],
    pairs: [
      [0, 2],
      [1, null],
    ],
  },
];

const SESSIONS: Scenario[] = [{ session_id: "two" }, {}].map((other) => ({
  events: [pre("a", { session_id: "one" }), pre("a", other), failure("a", other), post("a", { session_id: "one" })],
  pairs: [
    [0, 3],
    [1, 2],
  ],
}));

const batch = (...ids: string[]) => ({
  hook_event_name: "PostToolBatch",
  tool_calls: ids.map((tool_use_id) => ({ tool_use_id })),
});

const SEVERAL_CLOSED: Scenario[] = [
  {
    events: [pre("a"), pre("b"), pre("c"), batch("c", "other", "a"), STOP],
    pairs: [
      [0, null, "PostToolBatch"],
      [1, null, "Stop"],
      [2, null, "PostToolBatch"],
    ],
  },
  ...["Stop", "Interrupt", "SessionEnd"].map((hook_event_name): Scenario => ({
    events: [pre("a", { session_id: "one" }), pre("b"), pre("c"), { hook_event_name }],
    pairs: [
      [0, null],
      [1, null, hook_event_name],
      [2, null, hook_event_name],
    ],
  })),
];

/** A feed in which some calls start and end between two events of the call `a`. */
function around(before: HookEvent[], calls: number, after: HookEvent[], pairOfA: Scenario["pairs"][0]): Scenario {
  const between = Array.from({ length: calls }, (_, index) => [pre(`t${index}`), post(`t${index}`)]);
  const pairs = between.map((_, index): Scenario["pairs"][0] => {
    const at = before.length + index * 2;
    return [at, at + 1];
  });
  return { events: [...before, ...between.flat(), ...after], pairs: [pairOfA, ...pairs] };
}

/** What a tracker must still know, and must have forgotten, after a release. They are made on demand, since two are long. */
const AFTER_RELEASE: Record<string, () => Scenario> = {
  "a post comes twice, and its id is used again": () => ({
    events: [pre("a"), post("a"), post("a"), pre("a")],
    pairs: [
      [0, 1],
      [3, null],
    ],
  }),
  "a released id is used again": () => ({
    events: [pre("a"), post("a"), pre("a"), failure("a")],
    pairs: [
      [0, 1],
      [2, 3],
    ],
  }),
  "a post comes after its closed call was released": () => ({
    events: [pre("a"), STOP, post("a")],
    pairs: [[0, null, "Stop"]],
  }),
  "two sessions use one id": () => SESSIONS[0]!,
  "a post comes 600 calls before its pre": () => around([post("a")], 600, [pre("a")], [1201, 0]),
  "a call stays open while 1,100 others end": () => around([pre("a")], 1100, [post("a")], [0, 2201]),
};

const id = fc.constantFrom("a", "b");
const session_id = fc.constantFrom(undefined, "one", "two");
const tool_input = fc.constantFrom({ command: "ls" }, { command: "pwd" });

/** The events of several sessions, in which ids repeat. */
const mixedFeed = fc.array(
  fc.oneof(
    fc.tuple(id, fc.record({ session_id, tool_input })).map((parts) => pre(...parts)),
    fc.tuple(id, fc.record({ session_id, tool_input })).map((parts) => post(...parts)),
    fc.record({ hook_event_name: fc.constantFrom("Stop", "SessionEnd"), session_id }),
  ),
  { maxLength: 10, size: "max" },
);

/** The laws that tell calls apart where ids, sessions and inputs are alike, and those of a tracker's memory. */
export function feedLaws({ track, release, profiles }: Declared): Law[] {
  async function check(scenario: Scenario, ask: Ask): Promise<void> {
    const events = numbered(scenario.events);
    expectSame(scenario.pairs, placesOf(await ask("pair", { events })), BY_PLACES);
    if (track)
      expectSame(scenario.pairs, placesOf(own(await ask("track", { events }), "pairs")), `in track, ${BY_PLACES}`);
  }
  const over = (scenarios: Scenario[], name: string, requirement: string, description: string) =>
    lawOver(scenarios, { id: `law/pairer/${name}`, description, requirements: [requirement], since: "1.2", check });

  const laws = [
    over(SHARED_IDS, "look-alike-inputs", "PAIR-15", "calls that share an id are told apart by their whole input"),
    over(SEVERAL_CLOSED, "several-closed", "PAIR-10", "a closer closes all of its calls, and only in its session"),
    profiles?.includes("live-hooks")
      ? over(SESSIONS, "no-session", "PAIR-8", "events with no session are one session of their own")
      : over(SESSIONS, "two-sessions", "PAIR-18", "it keeps two sessions apart"),
  ];
  const pushes = law({
    id: "law/pairer/pushes",
    description: "each push gives the pairs that its event changed, and no others",
    requirements: ["PAIR-11", "PAIR-8"],
    since: "1.2",
    runs: 30,
    inputs: () => fc.record({ events: fc.noBias(mixedFeed).map(numbered) }),
    async check({ events }, ask) {
      const pairsIn = (result: unknown) => expectArray<ToolPair>(comparablePairs(result, true));
      const tracked = await ask("track", { events });
      let before: ToolPair[] = [];
      for (const position of events.keys()) {
        const after = pairsIn(await ask("pair", { events: events.slice(0, position + 1) }));
        const changed = after.filter((pair, index) => !sameJson(pair, before[index]));
        const pushed = pairsIn(own(own(tracked, "pushes"), String(position)));
        expectSame(changed, inOrder(pushed), `in the push of event ${position} `);
        before = after;
      }
    },
  });
  const memory = lawOver(
    Object.keys(AFTER_RELEASE).map((scenario) => ({ scenario })),
    {
      id: "law/pairer/after-release",
      description: "a tracker that releases after each event still knows its open calls and its latest ids",
      requirements: ["PAIR-19"],
      async check({ scenario }, ask) {
        const { events, pairs } = AFTER_RELEASE[scenario]!();
        const result = await askAtLength(ask, "release", { events: numbered(events) });
        const released = expectArray<ToolPair[]>(own(result, "releases")).flat();
        const all = inOrder([...released, ...expectArray<ToolPair>(own(result, "pairs"))]);
        expectSameItems(
          pairs.toSorted(([a], [b]) => a - b),
          placesOf(all),
        );
      },
    },
  );
  const apart = lawOver([{ events: [pre("a"), pre("b"), post("a")], beside: failure("b") }], {
    id: "law/pairer/trackers-apart",
    description: "a tracker is not changed by another that runs beside it",
    requirements: ["PAIR-20"],
    async check({ events, beside }, ask) {
      const alone = await ask("track", { events });
      expectSame(alone, await ask("track", { events, beside }), "beside another tracker, ");
    },
  });
  const together = lawOver([{ events: numbered([pre("a"), pre("b"), pre("c"), post("c"), STOP, post("a")]) }], {
    id: "law/pairer/release-order",
    description: "pairs that are released together are in the order of their pres, whenever they ended",
    requirements: ["PAIR-16"],
    since: "1.2",
    async check({ events }, ask) {
      for (const lossless of [false, true]) {
        const result = await ask("release", { events, options: { lossless }, every: events.length });
        for (const released of expectArray(own(result, "releases")))
          expectSame(placesOf(inOrder(expectArray(released))), placesOf(released), BY_PLACES);
      }
    },
  });
  return [...laws, ...(track ? [pushes, apart] : []), ...(track && release ? [memory, together] : [])];
}

function inOrder(pairs: readonly ToolPair[]): ToolPair[] {
  return pairs.toSorted((a, b) => Number(a?.pre?.position) - Number(b?.pre?.position));
}
