import { readFileSync } from "node:fs";
import { join } from "node:path";
import { jsonLines, ROOT, scratch, toolpact } from "./run-cli";

const POLICY = join(ROOT, "examples/policy.json");
const run = (args, lines) => toolpact([...args, "-"], { input: jsonLines(lines) });
const event = (hook_event_name, command, more = {}) => ({
  session_id: "s",
  hook_event_name,
  ...(command && { tool_name: "Bash", tool_input: { command } }),
  ...more,
});
const pre = (command, more) => event("PreToolUse", command, more);
const post = (command, more) => event("PostToolUse", command, more);
const failure = (command, more) => event("PostToolUseFailure", command, more);
const statuses = ({ json }) => json.map((pair) => pair.status);
const rules = ({ json }) => json.map((call) => call.decision?.rule);

describe("events with no id", () => {
  const rewrite = { behavior: "allow", updatedInput: { command: "b" } };
  test.each([
    ["end out of order", [pre("a"), pre("b"), failure("b"), post("a")], ["success", "failure"]],
    ["that are equal end oldest first", [pre("a"), pre("a"), failure("a"), post("a")], ["failure", "success"]],
    ["join only their own tool", [pre("a"), post("a", { tool_name: "Task" })], ["in_progress"]],
    ["join only their own session", [pre("a"), post("a", { session_id: "t" })], ["in_progress"]],
    ["join only their own agent", [pre("a"), post("a", { agent_id: "x" })], ["in_progress"]],
    ["join only their own turn", [pre("a"), event("Stop"), pre("a"), post("a")], ["in_progress", "success"]],
    [
      "pass over a denied call",
      [pre("a", { toolpact_decision: { behavior: "deny" } }), pre("a"), post("a")],
      ["in_progress", "success"],
    ],
    ["follow a rewrite", [pre("a", { toolpact_decision: rewrite }), post("b")], ["success"]],
    [
      "join whatever the order of keys",
      [pre("a", { tool_input: { x: 1, y: 2 } }), post("a", { tool_input: { y: 2, x: 1 } })],
      ["success"],
    ],
  ])("%s", (_, lines, expected) => {
    const result = run(["pairs", "--json"], lines);
    expect(statuses(result)).toEqual(expected);
    expect(result.json.every((pair) => pair.guessed)).toBe(true);
  });

  test("are marked as a guess, also in a document that wraps them, and a call with an id is not", () => {
    const lines = [pre("a"), post("a"), pre("b", { tool_use_id: "1" }), post("b", { tool_use_id: "1" })];
    for (const command of ["pairs", "timeline"]) {
      const { stdout } = run([command], [{ input: lines }]);
      expect(stdout).toMatch(/Bash +a +success \(guess\)/);
      expect(stdout).toMatch(/Bash +b +success(?! \()/);
      expect(stdout).toContain("joined by tool and input");
    }
  });
});

describe("a split log", () => {
  const at = (second) => ({ timestamp: `2026-01-01T00:00:0${second}Z` });
  const cwd = scratch({
    pre: jsonLines([pre("rm a", { tool_use_id: "1" }), pre("b"), pre("c")]),
    post: [failure("b"), post("rm a", { tool_use_id: "1" })],
    stop: jsonLines([event("Stop")]),
    other: jsonLines([post("b", { session_id: "t" })]),
    timedPre: jsonLines([pre("a", at(1)), event("Stop", "", at(2)), pre("a", at(3))]),
    timedPost: jsonLines([post("a", at(4))]),
  });

  test("is one log, in any order, and from a pipe too", () => {
    const input = readFileSync(join(cwd, "pre"));
    const result = toolpact(["pairs", "--json", "stop", "post", "-"], { cwd, input });
    expect(statuses(result)).toEqual(["success", "failure", "in_progress"]);
    expect([result.json[2].closed_by, result.stderr]).toEqual(["Stop", ""]);
    expect(toolpact(["timeline", "post", "pre"], { cwd }).stdout).toContain("3 calls: 1 success, 1 failure, 1 running");
    const decided = toolpact(["decide", "--policy", POLICY, "--json", "post", "pre"], { cwd });
    expect(decided.json.map((call) => call.tool_use_id)).toEqual(["1", null, null]);
    expect(decided.stderr).toBe("");
  });

  test("is put in the order of its times", () => {
    const result = toolpact(["pairs", "--json", "timedPost", "timedPre"], { cwd });
    expect(statuses(result)).toEqual(["in_progress", "success"]);
  });

  test("takes in no other session's file, and survives a missing one", () => {
    const { stdout, stderr, status } = toolpact(["pairs", "pre", "missing", "other"], { cwd });
    expect(stdout).toMatch(/^pre:\n[^]*3 running\n[^]*\nother:\nThe log has only posts: 1 result /);
    expect([status, stderr]).toEqual([2, expect.stringContaining("missing")]);
  });

  test("is not overwritten by its page", () => {
    expect(toolpact(["timeline", "pre", "post", "--html", "post"], { cwd }).stderr).toContain("this is the input");
  });

  test.each([[["pairs"]], [["pairs", "--json"]], [["timeline"]], [["decide", "--policy", POLICY]]])(
    "%j says that the posts alone have no calls",
    (args) => {
      const { stdout, stderr } = toolpact([...args, "post"], { cwd });
      expect(stdout + stderr).toContain("The log has only posts: 2 results");
      expect(stdout).not.toContain("0 calls");
    },
  );
});

describe("Codex", () => {
  const item = (id, fields, status) => [
    { type: "item.started", item: { id, ...fields, status: "in_progress" } },
    { type: "item.completed", item: { id, ...fields, status } },
  ];
  const changes = [
    { path: "/p/a", kind: "update" },
    { path: "/p/.env", kind: "add" },
  ];
  const stream = [
    { type: "thread.started", thread_id: "t" },
    { type: "turn.started" },
    ...item("item_0", { type: "command_execution", command: "/bin/bash -lc 'npm test'" }, "failed"),
    ...item("item_1", { type: "file_change", changes }, "completed"),
    { type: "item.completed", item: { id: "item_2", type: "agent_message", text: "done" } },
    { type: "turn.completed" },
  ];

  test("its stream pairs, is shown and is judged", () => {
    expect(statuses(run(["pairs", "--json"], stream))).toEqual(["failure", "success"]);
    const labels = run(["timeline", "--json"], stream).json.map((row) => row.label);
    expect(labels).toEqual(["SessionStart", "command_execution", "file_change", "assistant", "Stop"]);
    expect(rules(run(["decide", "--policy", POLICY, "--json"], stream))).toEqual(["tests", "secrets"]);
  });

  test("decide says so when a result's call is not in the stream", () => {
    const { stderr } = run(["decide", "--policy", POLICY], stream.toSpliced(4, 1));
    expect(stderr).toContain("not judged: 1 result with no call");
  });

  test("its hooks don't say that a command succeeded", () => {
    const ids = { turn_id: "1", tool_use_id: "1" };
    const log = [pre("false", ids), post("false", ids)];
    expect(statuses(run(["pairs", "--json"], log))).toEqual(["ended"]);
    for (const command of ["pairs", "timeline"]) expect(run([command], log).stdout).toContain("1 call: 1 ended\n");
  });
});

describe("Gemini CLI", () => {
  const timestamp = "2026-01-01T00:00:00Z";
  const calls = [
    ["run_shell_command", { command: "rm a" }, undefined],
    ["read_file", { file_path: "a" }, undefined],
    ["read_file", { file_path: ".env" }, { message: "no" }],
  ];
  const stream = calls.flatMap(([tool_name, parameters, error], index) => [
    { type: "tool_use", timestamp, tool_id: `${tool_name}__${index}`, tool_name, parameters },
    { type: "tool_result", timestamp, tool_id: `${tool_name}__${index}`, status: error ? "error" : "success", error },
  ]);
  const hooks = calls.flatMap(([tool_name, tool_input, error]) => [
    event("BeforeTool", "", { tool_name, tool_input }),
    event("AfterTool", "", { tool_name, tool_input, tool_response: { error } }),
  ]);

  test.each([
    ["stream", stream],
    ["hook log", hooks],
  ])("its %s pairs and is judged", (_, lines) => {
    expect(statuses(run(["pairs", "--json"], lines))).toEqual(["ended", "success", "failure"]);
    expect(rules(run(["decide", "--policy", POLICY, "--json"], lines))).toEqual(["remove", undefined, "secrets"]);
  });
});

test("Claude Code's stream shows what was said, and not each piece of it", () => {
  const say = (role, block) => ({ type: role, session_id: "s", message: { role, content: [block] } });
  const stream = [
    { type: "stream_event", uuid: "u", session_id: "s" },
    say("assistant", { type: "tool_use", id: "a", name: "Bash", input: { command: "ls" } }),
    say("user", { type: "tool_result", tool_use_id: "a", content: "out" }),
    say("assistant", { type: "text", text: "done" }),
  ];
  const rows = run(["timeline", "--json"], stream).json.map((row) => [row.label, row.text, row.call?.outcome]);
  expect(rows).toEqual([
    ["Bash", "ls", "success"],
    ["assistant", "done", undefined],
  ]);
});
