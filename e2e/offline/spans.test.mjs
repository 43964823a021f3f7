import assert from "node:assert/strict";
import { test } from "node:test";
import { SpanKind, SpanStatusCode } from "@opentelemetry/api";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { emitSpans, pairToolEvents } from "../../dist/index.js";

const event = (hook_event_name, tool_use_id, more) => ({
  hook_event_name,
  tool_use_id,
  session_id: "s",
  tool_name: "Bash",
  tool_input: { command: "SECRET" },
  ...more,
});
const EVENTS = [
  event("PreToolUse", "ok", { timestamp: "2026-01-01T00:00:00Z" }),
  event("PostToolUse", "ok", { timestamp: "2026-01-01T00:00:09Z", duration_ms: 1500, tool_response: "SECRET out" }),
  event("PreToolUse", "failed"),
  event("PostToolUseFailure", "failed", { duration_ms: 20, error: "SECRET error" }),
  event("PreToolUse", "denied"),
  event("Stop"),
  event("PreToolUse", "running"),
];

function spansOf(options, events = EVENTS) {
  const exporter = new InMemorySpanExporter();
  emitSpans(
    pairToolEvents(events),
    new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).getTracer("test"),
    options,
  );
  return exporter.getFinishedSpans();
}

test("each call that is over is a span by the GenAI conventions, with no content", () => {
  const [ok, failed, denied, ...rest] = spansOf();
  assert.deepEqual(
    [ok.name, ok.kind, ok.status.code, ok.endTime, ok.duration],
    ["execute_tool Bash", SpanKind.INTERNAL, SpanStatusCode.UNSET, [1767225609, 0], [1, 5e8]],
  );
  assert.deepEqual(ok.attributes, {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": "Bash",
    "gen_ai.tool.call.id": "ok",
    "gen_ai.conversation.id": "s",
  });
  assert.deepEqual(
    [failed.status, failed.attributes["error.type"], failed.duration],
    [{ code: SpanStatusCode.ERROR }, "tool_error", [0, 2e7]],
  );
  assert.deepEqual([denied.attributes["toolpact.closed_by"], rest], ["Stop", []]);
  assert.doesNotMatch(JSON.stringify([failed, denied].map(({ attributes }) => attributes)), /SECRET/);
});

test("arguments and results are sent when they are asked for", () => {
  const [{ attributes }] = spansOf({ includeArguments: true, includeResults: true });
  assert.deepEqual(
    [attributes["gen_ai.tool.call.arguments"], attributes["gen_ai.tool.call.result"]],
    ['{"command":"SECRET"}', '"SECRET out"'],
  );
});

test("only a success has a result, and an error's text is in the status", () => {
  const unreported = [
    event("PreToolUse", "a"),
    event("PostToolUse", "a", { toolpact_outcome: "unreported", tool_response: "exit 1" }),
  ];
  const spans = spansOf({ includeResults: true }, [...unreported, ...EVENTS]);
  assert.deepEqual(
    spans.map(({ attributes, status }) => [attributes["gen_ai.tool.call.result"], status.message]),
    [
      [undefined, undefined],
      ['"SECRET out"', undefined],
      [undefined, "SECRET error"],
      [undefined, undefined],
    ],
  );
});

test("a result that is JSON text is not quoted again", () => {
  const results = ['{"a": 1}', "[not JSON"].map((tool_response) => {
    const events = [event("PreToolUse", "a"), event("PostToolUse", "a", { tool_response })];
    return spansOf({ includeResults: true }, events)[0].attributes["gen_ai.tool.call.result"];
  });
  assert.deepEqual(results, ['{"a":1}', '"[not JSON"']);
});

test("a subagent has its type as its name, and an id that no model gave is left out", () => {
  for (const [id, more] of [["guess-1", { toolpact_guessed: true }], ["Bash#1"]]) {
    const fields = { agent_id: "a1", agent_type: "Explore", ...more };
    const [{ attributes }] = spansOf({}, [event("PreToolUse", id, fields), event("PostToolUse", id, fields)]);
    assert.deepEqual(attributes, {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": "Bash",
      "gen_ai.conversation.id": "s",
      "gen_ai.agent.name": "Explore",
      "toolpact.agent_id": "a1",
    });
  }
});

test("a call whose host does not report failure has toolpact.outcome, and is no error", () => {
  const exporter = new InMemorySpanExporter();
  const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const events = [event("PreToolUse", "a"), event("PostToolUse", "a", { toolpact_outcome: "unreported" })];
  emitSpans(pairToolEvents(events), provider.getTracer("test"));
  const [span] = exporter.getFinishedSpans();
  assert.deepEqual([span.attributes["toolpact.outcome"], span.status.code], ["unreported", SpanStatusCode.UNSET]);
});
