import { answerToFailure } from "../../cli/hook-failure";
import { answerTo } from "../../sources/hook-verdict";
import { createToolpact } from "../../index";

const rules = [
  { id: "secrets", decision: "deny", path: ".env" },
  { id: "remove", decision: "deny", command: "rm *" },
  { id: "drop", decision: "deny", tool: "mcp__my-db__drop" },
];
const toolpact = createToolpact({ plugins: [{ apiVersion: 1, kind: "policy", name: "p", rules }] });
const asClaude = { hook_event_name: "PreToolUse", session_id: "s", timestamp: "2027-01-01T00:00:00Z", cwd: "/p" };
const patchOf = (file) => `*** Begin Patch\n*** Add File: ${file}\n+x\n*** End Patch`;

test.each([
  ["view", "Read", { path: "/p/.env", view_range: [1, -1] }, "deny"],
  ["view", "Read", { path: "/p/.env", file_path: "/p/a" }, "deny"],
  ["view", "Read", { path: "/p/a", view_range: [2, 5] }, undefined],
  ["create", "Write", { path: ".env", file_text: "" }, "deny"],
  ["edit", "Edit", { path: ".env", new_str: "x", input: patchOf("a") }, "deny"],
  ["edit", "Edit", { path: "a", old_str: "x" }, undefined],
  ["apply_patch", "Edit", patchOf(".env"), "deny"],
  ["apply_patch", "Edit", patchOf("a"), undefined],
  ["rg", "Grep", { pattern: "x", paths: ["a", ".env"] }, "deny"],
  ["rg", "Grep", { pattern: "x", path: ".env" }, "deny"],
  ["grep", "Grep", { pattern: "x", paths: ".env" }, "deny"],
  ["glob", "Glob", { pattern: "*.ts", paths: [] }, undefined],
  ["bash", "Bash", { command: "rm a", mode: "async", detach: true }, "deny"],
  ["bash", "Bash", { command: "ls", description: "List", initial_wait: 5 }, undefined],
  ["write_bash", "write_bash", { shellId: "0", input: "rm a\n" }, "ask"],
  ["sql", "sql", { description: "List", query: "select 1" }, undefined],
  ["my-db-drop", "my-db-drop", {}, "deny"],
])("%s, or %s, with %j gets %s in every spelling", (name, claudeName, input, expected) => {
  const answers = [input, JSON.stringify(input)].flatMap((args) => [
    answerTo({ sessionId: "s", timestamp: 1, cwd: "/p", toolName: name, toolArgs: args }, toolpact),
    ...[undefined, "claude-code", "copilot-cli"].map((from) =>
      answerTo({ ...asClaude, tool_name: claudeName, tool_input: args }, toolpact, from),
    ),
  ]);
  expect(answers.map((answer) => answer.decision?.behavior)).toEqual(Array(8).fill(expected));
});

test("Claude Code's own call stays its own, even with a timestamp", () => {
  const line = { ...asClaude, transcript_path: "/t", tool_name: "Read", tool_input: { file_path: "/p/a" } };
  expect(toolpact.dialects.filter((dialect) => dialect.recognises(line)).map(({ name }) => name)).toEqual([
    "claude-code",
  ]);
});

test("a failure of Claude Code's hook gives Copilot CLI the reason on stdout", () => {
  const line = { ...asClaude, tool_name: "Bash", tool_input: { command: "ls" } };
  const { reply } = answerToFailure("No policy.", { guards: true, line, plugins: [], from: "claude-code" });
  expect(reply).toMatchObject({ stdout: expect.stringContaining("No policy."), exitCode: 2 });
});

test("the tools that are offered choose between the two sets", () => {
  const calls = [
    { name: "Grep", input: { pattern: "x" } },
    { name: "Write", input: { file_path: "/p/a", content: "x\n" } },
  ];
  const namesWith = (hostTools) =>
    calls.map((call) => toolpact.mapping("copilot-cli").toHost(call, { hostTools }).calls[0].name);
  expect(namesWith(undefined)).toEqual(["grep", "create"]);
  expect(namesWith(["bash", "rg", "apply_patch"])).toEqual(["rg", "apply_patch"]);
});
