import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createToolpact, emitSpans } from "../src";
import { jsonLines, ROOT, scratch, toolpact } from "./run-cli";

const policy = {
  apiVersion: 1,
  kind: "policy",
  name: "team",
  rules: [
    { id: "tests, quick", decision: "allow", command: "npm test *" },
    { id: "status", decision: "allow", command: "git status *" },
    { id: "push", decision: "ask", command: "git push *" },
    { id: "remove", decision: "deny", command: "rm *" },
    { id: "migrations", decision: "deny", path: "/db/migrations/**" },
  ],
};
const cwd = scratch({ "policy.json": policy });
const decide = (lines, ...args) =>
  toolpact(["decide", "--policy", "policy.json", ...args], { cwd, input: jsonLines(lines) });
const rulesOf = ({ json }) => json.map(({ decision }) => decision?.rule ?? null);

const pre = (command, fields = {}) => ({
  hook_event_name: "PreToolUse",
  session_id: "s",
  tool_name: "Bash",
  tool_use_id: command,
  tool_input: { command },
  cwd: "/p",
  ...fields,
});
const claudeLine = (id, folder, command) => ({
  type: "assistant",
  uuid: id,
  parentUuid: null,
  cwd: folder,
  message: { role: "assistant", content: [{ type: "tool_use", id, name: "Bash", input: { command } }] },
});
const codexCall = (call_id, cmd) => ({
  type: "response_item",
  payload: { type: "function_call", call_id, name: "exec_command", arguments: JSON.stringify({ cmd }) },
});
const piHeader = { type: "session", version: 3, id: "s", timestamp: "2026-01-01T00:00:00Z", cwd: "/p" };
const piInput = { path: "/p/db/migrations/1.sql" };
const FROM_SRC = "cat ../db/migrations/1.sql";

describe("a replay", () => {
  test("gives each call whole, with its decision", () => {
    const command = `echo ${"x".repeat(5000)} && rm a`;
    expect(decide([claudeLine("a", "/p", command), claudeLine("b", "/p", "make")], "--json", "-").json).toEqual([
      {
        tool_use_id: "a",
        tool_name: "Bash",
        input: { command },
        decision: expect.objectContaining({ rule: "remove" }),
      },
      { tool_use_id: "b", tool_name: "Bash", input: { command: "make" }, decision: null },
    ]);
  });

  test.each([
    ["a hook log", [pre("cd src"), pre(FROM_SRC, { cwd: "/p/src" })]],
    ["a Claude Code transcript", [claudeLine("a", "/p", "cd src"), claudeLine("b", "/p/src", FROM_SRC)]],
    [
      "a Codex rollout",
      [
        { type: "session_meta", payload: { cwd: "/p" } },
        { type: "turn_context", payload: { cwd: "/p/src" } },
        codexCall("a", FROM_SRC),
      ],
    ],
    [
      "a pi session",
      [
        piHeader,
        {
          type: "message",
          id: "e",
          parentId: null,
          message: { role: "assistant", content: [{ type: "toolCall", id: "a", name: "read", arguments: piInput }] },
        },
      ],
    ],
    ["pi's events", [piHeader, { type: "tool_execution_start", toolCallId: "a", toolName: "read", args: piInput }]],
  ])("of %s has the call's folder and host, and the first folder as its root", (_, lines) => {
    expect(rulesOf(decide(lines, "--json", "-")).at(-1)).toBe("migrations");
    expect(rulesOf(decide(lines, "--json", "--project", "/other", "-")).at(-1)).toBeNull();
  });

  test("keeps the sessions of one log apart, and judges calls with no id or no input", () => {
    const lines = [
      pre("make"),
      pre("cat db/migrations/1.sql", { session_id: "t", cwd: "/q" }),
      pre("rm a", { tool_use_id: undefined }),
      pre("torn", { tool_input: "{" }),
    ];
    expect(rulesOf(decide(lines, "--json", "-"))).toEqual([null, "migrations", "remove", "unreadable"]);
  });

  test("takes --from for a format that could be any host's", () => {
    const call = { type: "tool_use", id: "a", name: "run_shell_command", input: { command: "rm a" } };
    const lines = [[{ role: "assistant", content: [call] }]];
    expect(rulesOf(decide(lines, "--json", "--from", "gemini-cli", "-"))).toEqual(["remove"]);
  });

  test("ends with totals, the rules that never fired, and rules for the calls with no opinion", () => {
    const commands = ["npm test && git status", "npm test", "rm a", "make", "cargo build", "cd a && cargo build -r"];
    const lines = commands.map((command) => pre(command));
    const { status, stdout } = decide(lines, "-");
    expect(status).toBe(0);
    expect(stdout.slice(stdout.indexOf("6 calls"))).toBe(`6 calls: 2 allow, 1 deny, 3 no opinion

Totals by rule:
  2  allow  tests, quick
  1  allow  status
  1  deny   remove

Rules that never fired:
  push
  migrations

No rule is suggested for 1 call:
  1  make  is not known to be harmless  make

Suggested rules would settle 2 calls:
  1  cargo-build  rules below need it for 1 call
  1  cd           1 of them only with rules above

Paste at the top of "rules" in policy.json:
  {"id":"cargo-build","decision":"allow","tool":"Bash","command":["cargo build","cargo build -r"]},
  {"id":"cd","decision":"allow","tool":"Bash","command":"cd a"},
`);
  });

  test("goes on past a file that can't be read, and exits 2", () => {
    expect(decide([pre("rm \u001b[2J")], "missing.jsonl", "-")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("missing.jsonl"),
      stdout: expect.stringMatching(/rm \\u001b\[2J[^]*1 call: 1 deny/),
    });
  });
});

test("--explain names the part with no rule, in a replay and on stdin", () => {
  const command = "npm test && make docs";
  const explained = { decision: null, explanation: [expect.stringContaining("make docs")] };
  expect(decide([pre(command)], "--explain", "--json", "-").json).toMatchObject([explained]);
  expect(decide([pre(command)], "--explain", "-").stdout).toMatch(/no opinion\n {2}.*make docs/);
  expect(decide([{ tool_name: "Bash", input: { command } }], "--explain").json).toEqual([explained]);
  expect(decide([{ tool_name: "bash", input: { command } }], "--explain", "--from", "pi").json).toEqual([explained]);
});

describe("hook --policy --log", () => {
  function logOf(events, policyFile = "policy.json") {
    const log = join(scratch(), "log.jsonl");
    for (const event of events)
      toolpact(["hook", "--policy", policyFile, "--log", log], { cwd, input: JSON.stringify(event) });
    return log;
  }
  const eventsIn = (log) =>
    readFileSync(log, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));

  test("records the decision, which pairs, timeline and spans show", () => {
    const log = logOf([pre("rm a"), pre("make", { toolpact_decision: { behavior: "deny" } })]);
    expect(toolpact(["pairs", log]).stdout).toMatch(/rm a +denied .* remove\n[^]*1 denied, 1 running/);
    expect(toolpact(["pairs", log, "--json"]).json).toMatchObject([
      { status: "in_progress", decision: { behavior: "deny", rule: "remove" } },
      { status: "in_progress" },
    ]);
    expect(toolpact(["timeline", log]).stdout).toMatch(/rm a +denied\n +policy: deny \(rule: remove\)/);

    const spans = [];
    const startSpan = (_, { attributes }) => ({ setStatus() {}, end: () => spans.push(attributes) });
    emitSpans(createToolpact().pairer.pair(eventsIn(log)), { startSpan });
    expect(spans).toMatchObject([{ "error.type": "denied", "toolpact.rule": "remove" }]);
  });

  test.each(["throw new Error('broken')", "process.exit(0)"])("logs once a call that it blocked after %s", (code) => {
    const log = logOf([pre("ls")], join(scratch({ "policy.js": code }), "policy.js"));
    expect(eventsIn(log)).toMatchObject([{ toolpact_decision: { behavior: "deny", rule: "hook-failed" } }]);
  });
});

test("an ask with no message reads as a sentence", () => {
  const { json } = toolpact(["hook", "--policy", "policy.json"], { cwd, input: JSON.stringify(pre("git push")) });
  expect(json[0].hookSpecificOutput.permissionDecisionReason).toBe('The rule "push" asks for approval.');
});

test("a replay has the calls that pairs lists", () => {
  const session = join(ROOT, "examples/parallel.transcript.jsonl");
  const idsOf = ({ json }) => json.map(({ tool_use_id }) => tool_use_id);
  expect(idsOf(decide([], "--json", session))).toEqual(idsOf(toolpact(["pairs", "--json", session])));
});

test("an extension's log is judged in the names of the host that it gives", () => {
  const log = [pre("rm x", { tool_name: "bash", toolpact_host: "pi" }), pre("rm y", { tool_name: "bash" })];
  // Without its host, `bash` is an unknown tool, whose command is only asked about.
  expect(decide(log, "-", "--json").json.map(({ decision }) => decision)).toMatchObject([
    { behavior: "deny", rule: "remove" },
    { behavior: "ask", rule: "remove" },
  ]);
});
