import fc from "fast-check";
import { createToolpact, unpairedEvents } from "../index";
import { pairFeed } from "./pair-feed";

const { pairer } = createToolpact();
const pre = (tool_use_id, more = {}) => ({ hook_event_name: "PreToolUse", tool_use_id, tool_name: "Read", ...more });
const post = (tool_use_id, more = {}) => ({ hook_event_name: "PostToolUse", tool_use_id, ...more });

/** A tracker that is released after every event, as an adapter's is. */
function releasing() {
  const tracker = pairer.track();
  const feed = (...events) =>
    events.flatMap((event) => {
      tracker.push(event);
      return tracker.release();
    });
  const endCalls = (count) => {
    for (let call = 0; call < count; call++) feed(pre(`other${call}`), post(`other${call}`));
  };
  return { tracker, feed, endCalls };
}

describe("release", () => {
  test("gives ended and closed pairs in the order of their pres, and keeps the open ones", () => {
    const tracker = pairer.track();
    const events = [pre("a"), pre("b", { agent_id: "sub" }), pre("c"), post("c"), { hook_event_name: "Stop" }];
    for (const event of events) tracker.push(event);
    expect(tracker.release().map((pair) => pair.tool_use_id)).toEqual(["a", "c"]);
    expect(tracker.release()).toEqual([]);
    expect(tracker.pairs().map((pair) => pair.tool_use_id)).toEqual(["b"]);
  });

  test.each([
    ["a second post", post("a")],
    ["the late post of a closed call", { hook_event_name: "Stop" }],
  ])("keeps %s from ending the next call with that id", (_name, ending) => {
    const { feed, endCalls } = releasing();
    expect(feed(pre("a"), ending)).toHaveLength(1);
    endCalls(999);
    expect(feed(post("a"), pre("a"))).toEqual([]);
  });

  test("forgets old ids and old posts with no pre, but never an open call", () => {
    const { feed, endCalls } = releasing();
    feed(pre("open"), post("orphan"), pre("ended"), post("ended"));
    endCalls(2000);
    expect(feed(pre("orphan"))).toEqual([]);
    expect(feed(post("ended"), pre("ended"))).toHaveLength(1);
    expect(feed(post("open"))).toMatchObject([{ status: "success" }]);
  });

  test("does not forget the new call of an old id", () => {
    const { feed, endCalls } = releasing();
    feed(pre("a"), post("a"), pre("a"));
    endCalls(2000);
    expect(feed(post("a"))).toHaveLength(1);
  });

  test("leaves the other call with a shared id its own post", () => {
    const { feed } = releasing();
    const read = post("a", { tool_name: "Read" });
    const pairs = feed(pre("a"), pre("a", { tool_name: "Bash" }), read, read, post("a", { duration_ms: 2 }));
    expect(pairs).toMatchObject([{ tool_name: "Read" }, { tool_name: "Bash", duration_ms: 2 }]);
  });
});

test.each([
  ["releases", pairer],
  ["has no tracker and copies its events", { pair: (events) => pairer.pair(structuredClone(events)) }],
])("pairFeed gives what pair gives, with a Pairer that %s", (_name, used) => {
  const event = fc.record({
    hook_event_name: fc.constantFrom("PreToolUse", "PreToolUse", "PostToolUse", "PostToolUseFailure", "Stop", "Other"),
    tool_use_id: fc.constantFrom("a", "b"),
    tool_name: fc.constantFrom("Read", "Bash"),
    agent_id: fc.constantFrom(undefined, "sub"),
    duration_ms: fc.nat(),
  });
  const summarise = (pair) => [pair.pre.duration_ms, pair.status, pair.duration_ms, pair.closed_by];
  const property = fc.property(fc.array(event, { maxLength: 20, size: "max" }), (events) => {
    const pairs = pairer.pair(events);
    const counts = new Map();
    for (const { hook_event_name: kind } of unpairedEvents(events, pairs))
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const { calls, unpaired } = pairFeed(events, used, summarise);
    expect(calls).toEqual(pairs.map(summarise));
    expect([...unpaired]).toEqual([...counts]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("pairFeed takes events that are frozen, or that come twice", () => {
  const twice = pre("b");
  const events = [Object.freeze(pre("a")), twice, twice, Object.freeze(post("a"))];
  const { calls, unpaired } = pairFeed(events, pairer, (pair) => pair.status);
  expect([calls, [...unpaired]]).toEqual([["success", "in_progress"], [["PreToolUse", 1]]]);
});
