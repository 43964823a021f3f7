import { createGuard, createToolpact } from "../core";
import { Recorder } from "./recorder";

const call = { id: "a", name: "bash", input: { command: "ls" }, parent: "b", session_id: "s" };
const fields = {
  session_id: "s",
  cwd: "/p",
  tool_name: "bash",
  tool_input: call.input,
  tool_use_id: "a",
  parent_tool_use_id: "b",
  toolpact_host: "pi",
};
const timestamp = expect.stringMatching(/^\d{4}-.*Z$/);
const fail = () => {
  throw new Error("out of order");
};

function recording(options = {}) {
  const [events, pairs] = [[], []];
  const listeners = { onEvent: (event) => events.push(event), onPair: (pair) => pairs.push(pair) };
  return { events, pairs, guard: createGuard({ host: "pi", cwd: "/p", ...listeners, ...options }) };
}

afterEach(() => jest.restoreAllMocks());

test.each([
  [{ output: "x" }, { hook_event_name: "PostToolUse", ...fields, tool_response: "x", duration_ms: 25 }],
  [{ error: "" }, { hook_event_name: "PostToolUseFailure", ...fields, error: "", duration_ms: 25 }],
  [
    { output: "x", isTimed: false },
    { hook_event_name: "PostToolUse", ...fields, tool_response: "x" },
  ],
  [undefined, { hook_event_name: "PostToolBatch", session_id: "s", tool_calls: [fields] }],
])("the outcome %j ends a call", (outcome, ending) => {
  const { guard, events, pairs } = recording();
  const clock = jest.spyOn(performance, "now").mockReturnValue(100);
  const end = guard.report(call, { behavior: "allow" });
  expect(pairs).toEqual([]);
  clock.mockReturnValue(125.2);
  end(outcome);
  expect(events).toEqual([
    { timestamp, hook_event_name: "PreToolUse", ...fields, toolpact_decision: { behavior: "allow" } },
    { timestamp, ...ending },
  ]);
  expect(pairs).toHaveLength(1);
});

test("a call with no id gets one, and an event has no empty fields", () => {
  const { guard, events } = recording({ speaks: "claude" });
  guard.report({ name: "Bash", input: {}, cwd: "/q" }, undefined);
  guard.report(undefined, undefined)();
  expect(events[0]).toMatchObject({ tool_use_id: "toolpact-1", cwd: "/q" });
  expect(events[2].tool_calls).toStrictEqual([{ tool_use_id: "toolpact-2", cwd: "/p" }]);
});

test("a host's own events keep their time, and give a pair when the call is over", () => {
  const { guard, events, pairs } = recording();
  const pre = { hook_event_name: "PreToolUse", ...fields, timestamp: "2026-01-01T00:00:00.000Z" };
  guard.record(pre);
  expect([events, pairs]).toEqual([[pre], []]);
  guard.record({ hook_event_name: "PostToolUse", ...fields });
  expect(pairs).toMatchObject([{ status: "success" }]);
});

test.each([
  ["onEvent throws", { onEvent: fail }, 1],
  ["onPair rejects", { onPair: async () => fail() }, 2],
  ["nobody listens", { onEvent: undefined, onPair: undefined }, 0],
])("where %s, calls still run", async (_, options, count) => {
  const warn = jest.spyOn(process, "emitWarning").mockImplementation(() => {});
  const { guard } = recording(options);
  for (const content of ["a", "b"]) expect(await guard.run(call, () => ({ content }))).toEqual({ content });
  await new Promise((resolve) => setImmediate(resolve));
  expect(warn.mock.calls).toEqual(Array(count).fill(["toolpact: a tool call was not reported: out of order"]));
});

test("onPair is refused where the Pairer can't follow a live run", () => {
  const toolpact = { ...createToolpact(), pairer: { pair: () => [] } };
  expect(() => new Recorder(toolpact as never, { onPair() {} })).toThrow(
    "onPair: the Pairer has no track(), so it can't follow a live run.",
  );
});
