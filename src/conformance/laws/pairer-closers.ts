import fc from "fast-check";
import { own } from "../../json/record";
import type { HookEvent } from "../../pairing/pairer";
import { comparablePairs, expectSame } from "../expect";
import type { Declared } from "../harness/protocol";
import { law, type Law } from "./law";

const AGENTS = [undefined, "one", "two"];
const STATUSES = new Map<unknown, string>([
  ["PostToolUse", "success"],
  ["PostToolUseFailure", "failure"],
]);

/** An event of one of three calls, each made by another agent. */
const ofCall = (...kinds: unknown[]) =>
  fc.tuple(fc.constantFrom(...kinds), fc.nat(2)).map(([hook_event_name, call]) => ({
    hook_event_name,
    tool_use_id: `t${call}`,
    tool_name: "Read",
    agent_id: AGENTS[call],
  }));

const closer = fc.constantFrom<object>(
  { hook_event_name: "Stop" },
  { hook_event_name: "SubagentStop", agent_id: "one" },
  { hook_event_name: "Interrupt" },
  { hook_event_name: "SessionEnd" },
  { hook_event_name: "PostToolBatch", tool_calls: [{ tool_use_id: "t0" }] },
  { hook_event_name: "PostToolBatch", agent_id: "two", tool_calls: [{ tool_use_id: "t2" }] },
);

const feed = fc
  .array(fc.oneof(ofCall("PreToolUse"), ofCall(...STATUSES.keys()), closer), { maxLength: 14, size: "max" })
  .map((events) => events.map((event) => ({ ...event, session_id: "s" }) as HookEvent));

function closes(event: HookEvent, pre: HookEvent): boolean {
  switch (event.hook_event_name) {
    case "PostToolBatch":
      return own(own(event.tool_calls, "0"), "tool_use_id") === pre.tool_use_id;
    case "Stop":
    case "SubagentStop":
      return event.agent_id === pre.agent_id;
    default:
      return event.hook_event_name === "Interrupt" || event.hook_event_name === "SessionEnd";
  }
}

/** The pairs that the spec asks for, found by looking ahead from each call and not by keeping state. */
function pairsOf(events: readonly HookEvent[]) {
  const isPostOf = (event: HookEvent, pre: HookEvent) =>
    STATUSES.has(event.hook_event_name) && event.tool_use_id === pre.tool_use_id;
  const starts: HookEvent[] = [];
  const earlierUse = (pre: HookEvent) => starts.findLast(({ tool_use_id }) => tool_use_id === pre.tool_use_id);
  const isFirstUse = (pre: HookEvent) => starts.find(({ tool_use_id }) => tool_use_id === pre.tool_use_id) === pre;

  /** What became of a call before another event came. The first use of an id also takes a post that came early. */
  function fateOf(pre: HookEvent, until: HookEvent | undefined) {
    const end = until ? events.indexOf(until) : events.length;
    const later = events.slice(events.indexOf(pre), end);
    const post = (isFirstUse(pre) ? events.slice(0, end) : later).find((event) => isPostOf(event, pre)) ?? null;
    const closedBy = post ? undefined : later.find((event) => closes(event, pre));
    return { post, closed_by: closedBy?.hook_event_name ?? null };
  }

  for (const pre of events.filter((event) => event.hook_event_name === "PreToolUse")) {
    const earlier = earlierUse(pre);
    const fate = earlier && fateOf(earlier, pre);
    if (!fate || fate.post || fate.closed_by) starts.push(pre);
  }
  return starts.map((pre, index) => {
    const { tool_use_id, tool_name } = pre;
    const nextUse = starts.slice(index + 1).find((other) => other.tool_use_id === tool_use_id);
    const fate = fateOf(pre, nextUse);
    const status = STATUSES.get(fate.post?.hook_event_name) ?? "in_progress";
    return { tool_use_id, tool_name, status, duration_ms: null, pre, ...fate };
  });
}

/** Tries closers, late posts and reused ids in every order. */
export function closersLaw({ track }: Declared): Law {
  return law({
    id: "law/pairer/closers",
    description: "closers, late posts and reused ids combine in any order",
    requirements: ["PAIR-14"],
    runs: 200,
    inputs: () => fc.record({ events: fc.noBias(feed) }),
    async check({ events }, ask) {
      const expected = comparablePairs(pairsOf(events), true);
      expectSame(expected, comparablePairs(await ask("pair", { events }), true));
      if (track) expectSame(expected, comparablePairs(own(await ask("track", { events }), "pairs"), true), "in track ");
    },
  });
}
