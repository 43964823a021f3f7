// Outcomes that a call's own result does not tell rightly.
import { createToolpact, emitSpans, pairToolEvents, repairHistory } from "../src/index";
import { eventsOfHistory } from "./history-events";
import { storedList } from "../src/history/stored-history";
import { outcomeOf } from "../src/timeline/call-summary";
import { FORMATS } from "./every-format";
import { jsonLines, toolpact } from "./run-cli";

const { formats } = createToolpact();

function outcomesOf(name, entries) {
  const forced = formats.find((format) => format.name === name);
  return pairToolEvents(eventsOfHistory(storedList(entries, { source: name, formats, forced }))).map(outcomeOf);
}

test.each(Object.entries(FORMATS))(
  "%s: a result that a repair made up is neither a failure nor a success",
  (format, build) => {
    const prompt = ["user", ["text", "Go."]];
    const entries = build([prompt, ["assistant", ["call", "a", "ls"]], prompt, ["assistant", ["text", "Done."]]]);
    expect(outcomesOf(format, repairHistory(entries, { format }).messages)).toEqual(["ended"]);
  },
);

test("the call that ends a trajectory is not running", () => {
  expect(outcomesOf("atif", FORMATS.atif([["assistant", ["call", "a", "finish"]]]))).toEqual(["no result"]);
});

describe("a denial that a later line reports", () => {
  const event = (hook_event_name, tool_use_id, session_id = "s") => ({
    hook_event_name,
    tool_use_id,
    session_id,
    tool_name: "Bash",
  });
  const hookLog = [
    event("PreToolUse", "a"),
    event("PostToolUseFailure", "a"),
    event("PreToolUse", "a"),
    event("PreToolUse", "a", "other"),
    event("PermissionDenied", "a"),
  ];
  const line = (type, block) => ({
    type,
    session_id: "s",
    parent_tool_use_id: null,
    message: { role: type, content: [block] },
  });
  const stream = [
    ...["a", "b"].flatMap((id) => [
      line("assistant", { type: "tool_use", id, name: "Bash", input: {} }),
      line("user", { type: "tool_result", tool_use_id: id, content: "No.", is_error: true }),
    ]),
    { type: "result", subtype: "success", session_id: "s", permission_denials: [{ tool_use_id: "b" }] },
  ];

  test.each([
    ["a hook log", hookLog, ["failure", "denied", "running"]],
    ["a stream", stream, ["failure", "denied"]],
  ])("in %s is the outcome in pairs and in the timeline", (_, lines, right) => {
    const input = jsonLines(lines);
    const listed = toolpact(["pairs", "--json", "-"], { input }).json;
    expect(listed.map(({ denied }) => denied === true)).toEqual(right.map((outcome) => outcome === "denied"));
    const rows = toolpact(["timeline", "--json", "-"], { input }).json;
    expect(rows.flatMap(({ call }) => call?.outcome ?? [])).toEqual(right);
  });

  test("is a span's error", () => {
    const startSpan = jest.fn(() => ({ setStatus() {}, end() {} }));
    emitSpans(pairToolEvents(hookLog), { startSpan });
    expect(startSpan.mock.calls).toMatchObject(
      ["tool_error", "denied"].map((type) => [expect.any(String), { attributes: { "error.type": type } }]),
    );
  });
});

describe("lines that share a uuid", () => {
  const line = (type, uuid, parentUuid, block) => ({
    type,
    uuid,
    parentUuid,
    message: { role: type, content: [block] },
  });
  const call = (id, parent) => line("assistant", "u1", parent, { type: "tool_use", id, name: "Bash", input: {} });
  const result = (id, content) =>
    line("user", "u2", "u1", { type: "tool_result", tool_use_id: id, content, is_error: false });
  const timelineOf = (lines) => toolpact(["timeline", "--json", "-"], { input: jsonLines(lines) });

  test("keep their different calls", () => {
    const lines = [call("a", null), result("a", "one"), call("b", "u2"), result("b", "two")];
    expect(outcomesOf("claude-code", lines)).toEqual(["success", "success"]);
    expect(timelineOf(lines).json.filter((row) => row.call)).toHaveLength(2);
  });

  test("are one call if its result is written again, and the timeline shows each content once", () => {
    const lines = [call("a", null), result("a", "<1>"), result("a", "<1>"), result("a", "<2>")];
    expect(outcomesOf("claude-code", lines)).toEqual(["success"]);
    expect(timelineOf(lines).stdout.match(/<\d>/g)).toEqual(["<1>", "<2>"]);
  });
});
