import { createToolpact, emitSpans, toHookEvents } from "../index";
import { factsOf } from "../timeline/call-summary";

const pack = (rules) => ({ apiVersion: 1, kind: "dialect", name: "mine", recognises: { type: "mine" }, ...rules });
const dialect = (rules) => createToolpact({ plugins: [pack(rules)] }).dialects.at(-1);

const PI_LINES = [
  { type: "session", id: "s" },
  { type: "tool_execution_start", toolCallId: "a", toolName: "read", args: { path: "x" } },
  { type: "tool_execution_start", toolCallId: "b", toolName: "bash", args: { command: "ls" } },
  { type: "tool_execution_end", toolCallId: "a", isError: true, result: { content: [{ type: "text", text: "No." }] } },
  { type: "agent_end" },
];

function pairsOf(lines, ...plugins) {
  const { pairer, dialects } = createToolpact({ plugins });
  return pairer.pair(toHookEvents(lines, dialects));
}

function spansOf(pairs) {
  const spans = [];
  function startSpan(name, { attributes }) {
    spans.push([name, attributes["gen_ai.tool.call.arguments"], attributes["gen_ai.tool.call.result"]]);
    return { setStatus() {}, end() {} };
  }
  emitSpans(pairs, { startSpan }, { includeArguments: true, includeResults: true });
  return spans;
}

test("each item of a list may give an event, and a line that no rule fits is kept", () => {
  const fields = { tool_name: { $join: ["mcp__", { $from: "server" }, "__", { $from: "$item.name" }] } };
  const { toEvents } = dialect({
    events: [{ event: "PreToolUse", each: "m.blocks", when: { "$item.call": true }, fields }],
  });
  const blocks = [{ call: true, name: "a" }, null, { call: true, name: "b" }, { call: true }];
  const events = toEvents({ server: "s", m: { blocks } });
  expect(events.map((event) => event.tool_name)).toEqual(["mcp__s__a", "mcp__s__b", undefined]);
  expect(toEvents({ m: 3 })).toEqual([{ m: 3 }]);
});

test.each([
  [{ args: '{"a":1}' }, { a: 1 }],
  [{ args: { a: 1 } }, { a: 1 }],
  [{ args: "{torn" }, "{torn"],
  [{ args: null, "flat.args": "[]" }, []],
  [{}, { none: true }],
])("the arguments of %j are %j", (line, input) => {
  const tool_input = { $from: ["args", "flat.args"], $as: "json", $default: { none: true } };
  expect(dialect({ fields: { tool_input } }).toEvents(line)).toEqual([{ ...line, tool_input: input }]);
});

test("a decision that no reply fits blocks, and no opinion is silence", () => {
  const { reply } = dialect({ replies: [{ when: { behavior: "deny" }, stderr: { $from: "line.id" }, exitCode: 3 }] });
  expect(reply({ behavior: "deny" }, { id: "x" })).toEqual({ stderr: "x", exitCode: 3 });
  expect(reply({ behavior: "ask" }, {})).toMatchObject({ exitCode: 2 });
  expect(reply(undefined, {})).toEqual({});
});

test.each([
  [{ fields: { a: { $form: "b" } } }, "/fields/a"],
  [{ fields: { a: { $from: "b", $as: "jsno" } } }, "/fields/a/$as"],
  [{ events: [{ event: "Stop", when: { a: { matches: "(" } } }] }, "/events/0/when"],
])("the faulty pack %j is refused at its place", (rules, place) => expect(() => dialect(rules)).toThrow(place));

test("a call that no dialect knows is refused with its place", () => {
  expect(() => pairsOf([{ note: 1 }, { toolName: "a" }])).toThrow(/event 2: .*claude-code/);
});

test("pi's events give spans with their arguments and results", () => {
  const success = { type: "tool_execution_end", toolCallId: "b", isError: false, result: { content: [] } };
  expect(spansOf(pairsOf(PI_LINES.toSpliced(-1, 0, success)))).toEqual([
    ["execute_tool read", '{"path":"x"}', undefined],
    ["execute_tool bash", '{"command":"ls"}', '{"content":[]}'],
  ]);
});

test("a plugin's dialect gives spans, from a line that is both call and result", () => {
  const mine = pack({
    fields: { tool_use_id: { $from: "part.id" }, tool_name: { $from: "part.tool" } },
    events: [
      { event: "PreToolUse", fields: { tool_input: { path: { $from: "part.file" } } } },
      { event: "PostToolUse", fields: { tool_response: { $from: "part.out" } } },
    ],
  });
  const line = { type: "mine", part: { id: "1", tool: "view", file: "x", out: "text" } };
  expect(spansOf(pairsOf([line], mine))).toEqual([["execute_tool view", '{"path":"x"}', '"text"']]);
});

test("pairer packs in a host's own names pair what came through its dialect", () => {
  const own = {
    apiVersion: 1,
    kind: "pairer",
    name: "own",
    fields: { kind: ["hook_event_name", "type"], id: ["toolCallId"], tool: ["toolName"] },
    starts: ["tool_execution_start"],
    ends: [{ event: "tool_execution_end", when: { "result.content.0.text": "No." }, status: "failure" }],
    closers: [{ event: "agent_end", closes: "session" }],
  };
  expect(pairsOf(PI_LINES, own)).toMatchObject([{ status: "failure" }, { closed_by: "agent_end" }]);
});

test("a pairer pack's fields may be nested", () => {
  const nested = {
    apiVersion: 1,
    kind: "pairer",
    name: "nested",
    fields: { kind: ["meta.kind"], id: ["call.id"], tool: ["call.name"] },
    starts: ["begin"],
    ends: [],
    closers: [{ event: "drop", closes: "listed", list: "meta.calls" }],
  };
  const call = { id: "1", name: "view" };
  const events = [{ meta: { kind: "begin" }, call }, { meta: { kind: "drop", calls: [{ call }] } }];
  expect(createToolpact({ plugins: [nested] }).pairer.pair(events)).toMatchObject([
    { tool_use_id: "1", tool_name: "view", closed_by: "drop" },
  ]);
});

test("a field named __proto__ stays a field, in a line and in a template", () => {
  const line = JSON.parse('{"type": "mine", "__proto__": {"tool_name": "Read"}}');
  const fields = JSON.parse('{"tool_input": {"__proto__": {"$from": "__proto__"}}}');
  const [event] = dialect({ fields }).toEvents(line);
  expect([event.tool_name, event.tool_input.tool_name]).toEqual([undefined, undefined]);
  expect(JSON.stringify(event).match(/"__proto__"/g)).toHaveLength(2);
});

describe("a duration from two timestamps", () => {
  const durationOf = (line, $as) => {
    const duration_ms = { $elapsed: ["start", "end"].map(($from) => ({ $from, $as })) };
    return dialect({ fields: { duration_ms } }).toEvents(line)[0].duration_ms;
  };

  test.each([
    [1000, 1250, 250],
    [0, 0, 0],
    ["2026-01-01T01:00:00+01:00", "2026-01-01T00:00:01.500Z", 1500],
    [1250, 1000, undefined],
    ["soon", 1000, undefined],
    [null, 1000, undefined],
    [1000, undefined, undefined],
  ])("from %j to %j is %j", (start, end, expected) => {
    expect(durationOf({ start, end })).toBe(expected);
  });

  test("may be in seconds", () => {
    expect(durationOf({ start: 1767225600.1, end: 1767225601.3 }, "seconds")).toBe(1200);
  });

  test("needs both", () => {
    expect(() => dialect({ fields: { duration_ms: { $elapsed: [1] } } })).toThrow("/fields/duration_ms/$elapsed");
  });

  test.each([
    [true, 40],
    [false, null],
  ])("on two lines, with toolpact_timed %j, is %j", (toolpact_timed, expected) => {
    const timed = pack({
      fields: { tool_use_id: "a", tool_name: "Read", timestamp: { $from: "at" } },
      events: [
        { event: "PreToolUse", when: { done: null } },
        { event: "PostToolUse", when: { done: true }, fields: { toolpact_timed } },
      ],
    });
    const lines = [
      { type: "mine", at: 100 },
      { type: "mine", at: 140, done: true },
    ];
    expect(factsOf(pairsOf(lines, timed)[0]).durationMs).toBe(expected);
  });
});
