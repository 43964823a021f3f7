import { callsInScript } from "../src/agents/codex/script-calls";
import { rolloutOf } from "./codex-builder";
import { jsonLines, scratch, toolpact } from "./run-cli";

const rules = [
  { id: "drop", decision: "deny", tool: "mcp__db__drop" },
  { id: "keys", decision: "deny", path: "//garden/my keys/**" },
];
const cwd = scratch({ "policy.json": { apiVersion: 1, kind: "policy", name: "p", rules } });
const replay = (lines, ...args) =>
  toolpact(["decide", "--policy", "guardrails", "--policy", "policy.json", "-", ...args], {
    cwd,
    input: jsonLines(lines),
  });
const verdicts = (lines) =>
  replay(lines, "--json").json.map((one) => `${one.tool_name} ${one.decision?.behavior ?? one.not_judged ?? "none"}`);
const exec = (input) => ({ type: "custom_tool_call", call_id: "b", name: "exec", input });
const completed = (item) => ({ type: "event_msg", payload: { type: "item_completed", item } });

test("an MCP call, a command in code mode and a local shell call are denied, and a poll is no ask", () => {
  const lines = rolloutOf([
    { type: "function_call", call_id: "a", name: "drop", arguments: '{"table":"beds"}', namespace: "mcp__db" },
    exec('text(await tools.exec_command({cmd: "git reset --hard"}))'),
    { type: "local_shell_call", call_id: "c", action: { type: "exec", command: ["bash", "-lc", "git reset --hard"] } },
    { type: "function_call", call_id: "d", name: "write_stdin", arguments: '{"session_id":1,"chars":""}' },
  ]);
  expect(verdicts(lines)).toEqual(["mcp__db__drop deny", "exec_command deny", "local_shell deny", "write_stdin none"]);
});

test("events give the calls that a script computes, and repeat none that it spells out", () => {
  const script = `await tools.exec_command({cmd: "ls"}); await tools.exec_command({cmd: load("c")});
    await tools.apply_patch(load("p")); await tools.mcp__db__drop(load("d")); await tools.view_image(load("i"))`;
  const command = (id, text) =>
    completed({ type: "CommandExecution", id, command: ["/bin/zsh", "-lc", text], cwd: "file:///garden/my%20keys" });
  const changes = { "/garden/my keys/a": { type: "update", unified_diff: "@@ -1 +1 @@\n-a\n+b\n" } };
  const lines = [
    ...rolloutOf([exec(script)]),
    command("exec-1", "ls"),
    command("exec-2", "cat a"),
    completed({ type: "FileChange", id: "exec-3", changes }),
    completed({ type: "McpToolCall", id: "exec-4", server: "db", tool: "drop", arguments: {} }),
  ];
  expect(verdicts(lines)).toEqual([
    "exec_command none",
    "exec_command deny",
    "apply_patch deny",
    "mcp__db__drop deny",
    "view_image the script computes the arguments",
  ]);
  expect(replay(lines).stdout).toContain("5 calls: 3 deny, 1 no opinion, 1 not judged");
});

test("a patch in a command is judged by its edits, and typing is listed as not judged", () => {
  const patch = "*** Begin Patch\n*** Delete File: a\n*** End Patch";
  const workdir = "/garden/my keys";
  const call = (name, input) => ({ type: "function_call", call_id: name, name, arguments: JSON.stringify(input) });
  const lines = rolloutOf([
    call("exec_command", { cmd: `apply_patch <<'EOF'\n${patch}\nEOF`, workdir }),
    call("shell", { command: ["apply_patch", patch], workdir }),
    call("write_stdin", { session_id: 1, chars: "ls\n" }),
  ]);
  expect(verdicts(lines)).toEqual(["Bash deny", "apply_patch deny", "write_stdin typing into a process fires no hook"]);
});

test.each([
  ["tools.run({ cmd: 'a' + `b${1}`, 'list': [true] })", { cmd: "ab1", list: [true] }],
  ["const cmd = 'a'; return await tools['run']({ cmd })", { cmd: "a" }],
  ["const args = { cmd: 'a' }; globalThis.tools.run(args)", { cmd: "a" }],
  ["const patch = String.raw`a\\n`; tools.run(patch) // tools.other()", { input: "a\\n" }],
])("the script %s spells out its call", (script, input) => {
  expect(callsInScript(script)).toEqual([{ name: "run", input }]);
});

test.each([
  "let cmd = 'a'; cmd += 'b'; tools.run({ cmd })",
  "const cmd = 'a'; list.map((cmd) => tools.run({ cmd }))",
  "const args = { cmd: 'a' }; args.cmd = 'b'; tools.run(args)",
  "tools.run({ cmd: 'a', ...more })",
  "list.map(tools.run)",
  "const { run } = tools",
  "tools[name]({})",
  "tools.run({",
])("the call in %s is not guessed", (script) => {
  expect(callsInScript(script)).toMatchObject([{ unknown: expect.any(String) }]);
});
