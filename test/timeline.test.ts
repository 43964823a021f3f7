import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { BIN, jsonLines, scratch, toolpact } from "./run-cli";

const rowsOf = (file, options, ...flags) => toolpact(["timeline", file, "--json", ...flags], options).json;
const brief = (rows) =>
  rows.map(({ depth, label, call, details }) =>
    [">".repeat(depth) + label, call?.outcome, ...details.slice(1).map(({ text }) => text)].filter(Boolean).join(" "),
  );
const call = (id, name = "Bash", more) => ({
  type: "assistant",
  uuid: `c${id}`,
  message: { id: "m", content: [{ type: "tool_use", id, name, input: {} }] },
  ...more,
});
const result = (id, content, more) => ({
  type: "user",
  uuid: `r${id}`,
  message: { content: [{ type: "tool_result", tool_use_id: id, content }] },
  ...more,
});
const chained = (entries) =>
  jsonLines(
    entries.map((entry, index) => ({ parentUuid: entries[index - 1]?.uuid ?? null, sessionId: "s", ...entry })),
  );

test("a real transcript with parallel calls", () => {
  const calls = rowsOf("examples/parallel.transcript.jsonl").filter((row) => row.call);
  expect(calls.map(({ call, details }) => [call.outcome, details.at(-1).text.slice(0, 10)])).toEqual([
    ["success", "CANARY_A"],
    ["success", "1\tCANARY_B"],
    ["failure", "File does "],
  ]);
  expect(calls[1].call.end).toBeLessThan(calls[0].call.end);
});

test("a hook log with no timestamps has no times, and shows why a call has no result", () => {
  const [denied] = rowsOf("examples/denied.hooks.jsonl").filter((row) => row.call);
  expect([denied.call, denied.details.at(-1).text]).toEqual([
    { outcome: "no result", durationMs: null },
    "Denied by host",
  ]);
});

test("subagents stand under the calls that started them, to any depth", () => {
  const side = { isSidechain: true };
  const cwd = scratch({
    "s.jsonl": chained([call("a", "Agent"), call("b"), result("b", "two"), result("a", "one")]),
    "s/subagents/agent-x.jsonl": chained([
      call("c", "Agent", side),
      result("c", "three", { ...side, toolUseResult: { agentId: "y" } }),
    ]),
    "s/subagents/agent-x.meta.json": { toolUseId: "a" },
    "s/subagents/agent-y.jsonl": chained([call("d", "Read", side)]),
    "s/subagents/agent-z.jsonl": chained([call("e", "Glob", side)]),
  });
  expect(brief(rowsOf("s.jsonl", { cwd }))).toEqual([
    "Agent success one",
    ">Agent success three",
    ">>Read running",
    "Bash success two",
    "subagent",
    ">Glob running",
  ]);
});

test("a finding stands at its place, and each use of an id has its own result", () => {
  const rows = rowsOf("examples/broken.transcript.jsonl").filter((row) => row.call);
  expect(rows.map(({ findings }) => findings.map(({ rule }) => rule))).toEqual([[], ["invalid-id"]]);
  expect(rows[0].details.at(-1).text).not.toBe(rows[1].details.at(-1).text);
});

test("the Reorderer and the Pairer come from the container", () => {
  const cwd = scratch({
    "p.js":
      'module.exports = { apiVersion: 1, name: "p", pairer: { pair: () => [] }, reorderer: { reorder: (entries) => entries } }',
  });
  const input = chained([call("a"), call("b"), result("a", "one")]);
  expect(brief(rowsOf("-", { input }))).toEqual(["Bash success one", "Bash running"]);
  expect(brief(rowsOf("-", { input, cwd }, "--plugin", "./p.js"))).toEqual([
    "Bash unpaired",
    "Bash unpaired",
    "result",
  ]);
});

test("output stays text in the terminal", () => {
  const { stdout } = toolpact(["timeline", "-"], {
    input: chained([call("a", "\u001b]0;x\u0007"), result("a", "\u001b[2J\r\u009b\u202e")]),
  });
  expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(stdout).toContain("\\u001b]0;x\\u0007");
  expect(stdout).toContain("result: \\u009b\\u202e");
});

test("the terminal drops colour codes, and cuts a long result in the middle", () => {
  const output = `\u001b[32mstart\u001b[0m ${"x".repeat(50_000)} \u001b[1;31mit failed\u001b[0m`;
  const { stdout } = toolpact(["timeline", "-"], { input: chained([call("a"), result("a", output)]) });
  expect(stdout).toMatch(/^ {4}result: start x+…x+ it failed$/m);
});

test("a finding stands at its own call, however many one message has", () => {
  const uses = ["a", "b", "c"].map((id) => ({ type: "tool_use", id, name: "Bash", input: {} }));
  const history = [
    { role: "assistant", content: uses },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: "ok" }] },
  ];
  const rows = rowsOf("-", { input: JSON.stringify(history) });
  expect(rows.map(({ findings }) => findings.map(({ location, command }) => `${location}: ${command}`))).toEqual([
    [],
    ["messages[0].content[1]: toolpact repair - -o OUT"],
    ["messages[0].content[2]: toolpact repair - -o OUT"],
  ]);
});

test("each way in which a hook or a call is stopped has its mark", () => {
  const hook = (id, type) => ({
    type: "attachment",
    uuid: `h${id}`,
    attachment: { type, toolUseID: id, hookEvent: "PreToolUse" },
  });
  const refused = (id, more) => {
    const content = "The user doesn't want to proceed with this tool use.";
    return result(id, "", {
      message: { content: [{ type: "tool_result", tool_use_id: id, content, is_error: true }] },
      ...more,
    });
  };
  const input = chained([
    ...["a", "b", "c", "d", "e"].map((id) => call(id)),
    hook("a", "hook_success"),
    hook("b", "hook_cancelled"),
    hook("c", "hook_blocking_error"),
    refused("d"),
    refused("e", { toolCallEnded: "stopped_during_run" }),
    { type: "system", uuid: "s", subtype: "stop_hook_summary", hookErrors: ["broken"] },
  ]);
  const marks = rowsOf("-", { input }).map((row) => row.marks?.join());
  expect(marks).toEqual([undefined, "hook failed", "hook blocked", "denied", "aborted", "hook failed"]);
});

test.each([
  [
    "Codex",
    [
      { type: "session_meta", payload: { id: "s" } },
      {
        type: "response_item",
        payload: { type: "function_call", call_id: "a", name: "exec_command", arguments: "{}" },
      },
      {
        type: "response_item",
        payload: { type: "function_call_output", call_id: "a", output: "Command blocked by PreToolUse hook: no" },
      },
    ],
  ],
  [
    "Gemini CLI",
    [
      { type: "init", session_id: "s", model: "m" },
      { type: "tool_use", tool_id: "a", tool_name: "run_shell_command", parameters: {} },
      { type: "tool_result", tool_id: "a", status: "error", output: "Tool execution blocked: no" },
    ],
  ],
])("a call that a hook of %s blocked is denied", (_, lines) => {
  const calls = rowsOf("-", { input: jsonLines(lines) }).filter((row) => row.call);
  expect(calls).toMatchObject([{ call: { outcome: "denied" }, marks: ["denied"] }]);
});

describe("the totals are those of pairs, and count a subagent's time once", () => {
  const at = (seconds) => new Date(seconds * 1000).toISOString();
  const logged = (id, from, to, more) => [
    { hook_event_name: "PreToolUse", tool_use_id: id, tool_name: "T", timestamp: from && at(from), ...more },
    {
      hook_event_name: "PostToolUse",
      tool_use_id: id,
      duration_ms: 1000 * (to - (from ?? 0)),
      timestamp: from && at(to),
      ...more,
    },
  ];
  const lastLine = (...args) =>
    toolpact(...args)
      .stdout.trimEnd()
      .split("\n")
      .at(-1);
  const [x, y] = [{ agent_id: "x" }, { agent_id: "y" }];

  test.each([
    ["awaited", [logged("a", 1, 11), logged("b", 1, 5, x)], "10.0 s"],
    ["with no timestamps", [logged("a", undefined, 10), logged("b", undefined, 4, x)], "10.0 s"],
    ["in the background", [logged("a", 1, 2), logged("b", 3, 7, x)], "5.0 s"],
    ["awaited by one in the background", [logged("a", 1, 2), logged("b", 3, 9, x), logged("c", 4, 6, y)], "7.0 s"],
    ["alone in the log", [logged("b", 3, 7, x)], "4.0 s"],
  ])("%s", (_, calls, time) => {
    const input = jsonLines(calls.flat());
    const totals = lastLine(["timeline", "-"], { input });
    expect(totals).toContain(`${calls.length} success; ${time} in all`);
    expect(totals).toBe(lastLine(["pairs", "-"], { input }));
  });

  test("with a file of its own", () => {
    const cwd = scratch({
      "s.jsonl": chained([call("a", "Agent", { timestamp: at(1) }), result("a", "", { timestamp: at(11) })]),
      "s/subagents/agent-x.jsonl": chained([
        call("b", "Read", { timestamp: at(2) }),
        result("b", "", { timestamp: at(6) }),
      ]),
    });
    expect(toolpact(["timeline", "s.jsonl"], { cwd }).stdout.split("\n").slice(-3, -1)).toEqual([
      lastLine(["pairs", "s.jsonl"], { cwd }),
      "With the subagents' own files, 2 calls: 2 success; 10.0 s in all",
    ]);
  });

  test("whatever the Reorderer hides", () => {
    const args = ["examples/broken.transcript.jsonl", "--plugin", "./plugins/cli-display.json"];
    expect(rowsOf(args[0], {}, ...args.slice(1)).filter((row) => row.call)).toHaveLength(1);
    expect(lastLine(["timeline", ...args])).toBe(lastLine(["pairs", ...args]));
  });
});

describe("a page past the limit", () => {
  const log = (count, output) =>
    Array.from({ length: count }, (_, index) =>
      jsonLines([
        { hook_event_name: "PreToolUse", tool_use_id: `t${index}`, tool_name: "Bash", tool_input: {} },
        { hook_event_name: "PostToolUse", tool_use_id: `t${index}`, tool_response: output },
      ]),
    ).join("");

  test("is refused before the end of its file, with advice that works", () => {
    // The last line would be refused for another reason, if the reading came so far.
    const cwd = scratch({ FILE: log(6000, "x".repeat(19_000)), OUT: "old" });
    copyFileSync(join(cwd, "FILE"), join(cwd, "longer"));
    appendFileSync(join(cwd, "longer"), jsonLines([{ kind: "unknown", tool_call_id: "a", tool_name: "b" }]));
    expect(toolpact(["pairs", "longer"], { cwd }).status).toBe(2);
    const { status, stderr } = toolpact(["timeline", "longer", "--html", "OUT"], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining("larger than the limit of 100 MB")]);
    expect([readdirSync(cwd).sort(), readFileSync(join(cwd, "OUT"), "utf8")]).toEqual([
      ["FILE", "OUT", "longer"],
      "old",
    ]);

    rmSync(join(cwd, "OUT"));
    const advice = stderr.trimEnd().split("\n").at(-1);
    execFileSync("sh", ["-c", `toolpact() { "$NODE" "$BIN" "$@"; }; ${advice}`], {
      cwd,
      env: { ...process.env, NODE: process.execPath, BIN },
    });
    expect(readFileSync(join(cwd, "OUT"), "utf8")).toMatch(/>10\d\d calls: /);
  });

  test("is refused when only its escapes make it too large, and nothing is written", () => {
    const cwd = scratch({ log: log(1000, "<".repeat(19_000)) });
    const { status, stdout, stderr } = toolpact(["timeline", "log", "--html", "-"], { cwd });
    expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining("larger than the limit")]);
  });
});

test("--html never overwrites its input", () => {
  expect(toolpact(["timeline", "s", "--html", "s"], { cwd: scratch({ s: chained([call("a")]) }) }).status).toBe(2);
});
