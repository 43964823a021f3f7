import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, toolpact } from "./run-cli";

const rules = [
  { id: "no", decision: "deny", command: "rm *" },
  { id: "sure", decision: "ask", command: "git push *" },
  { id: "fine", decision: "allow", command: "ls" },
  { id: "secrets", decision: "deny", path: "/sub/.env" },
  { id: "db", decision: "deny", tool: "mcp__my_db__*" },
];
const cwd = scratch({
  "policy.json": { apiVersion: 1, kind: "policy", name: "p", rules },
  "torn.json": "{",
  "rewrites.js": `module.exports = { apiVersion: 1, name: "r", controlPolicies: [{
    decide: ({ input }) => ({ behavior: "allow", updatedInput: JSON.parse(JSON.stringify(input).replace("old", "new")) }) }] }`,
});

const codex = (command, tool_name = "Bash") => ({
  hook_event_name: "PreToolUse",
  turn_id: "t",
  cwd,
  tool_name,
  tool_input: { command },
});
const gemini = (command) => ({
  hook_event_name: "BeforeTool",
  cwd,
  tool_name: "run_shell_command",
  tool_input: { command },
});
const patch = (body) => `*** Begin Patch\n${body}\n*** End Patch`;
const piped = (body, mark = "'EOF'") => `apply_patch <<${mark}\n${patch(body)}\nEOF`;
const hook = (event, policy, ...args) =>
  toolpact(["hook", "--policy", policy, ...args], {
    cwd,
    input: typeof event === "string" ? event : JSON.stringify(event),
  });
const codexReply = (event, policy, ...args) => hook(event, policy, ...args).json[0]?.hookSpecificOutput;

test("an ask denies on both, says that a person must do it, and is logged as a deny", () => {
  const reason = expect.stringMatching(/a person must do it.*sure/);
  expect(codexReply(codex("git push x"), "policy.json", "--log", "ask.log")).toMatchObject({
    permissionDecision: "deny",
    permissionDecisionReason: reason,
  });
  expect(hook(gemini("git push x"), "policy.json").json).toEqual([{ decision: "deny", reason }]);
  expect(JSON.parse(readFileSync(join(cwd, "ask.log"), "utf8")).toolpact_decision.behavior).toBe("deny");
});

test("Codex never gets Claude Code's allow or ask, whatever --from says", () => {
  expect(hook(codex("ls"), "policy.json")).toMatchObject({ status: 0, stdout: "" });
  for (const from of ["claude-code", "gemini-cli"])
    expect(hook(codex("git push x"), "policy.json", "--from", from)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining('the dialect "codex"'),
    });
});

test("--from codex holds for an event with no turn_id", () => {
  const event = { ...codex("git push x"), turn_id: undefined };
  expect(codexReply(event, "policy.json", "--from", "codex").permissionDecision).toBe("deny");
});

test("a failure blocks in each host's terms, and only where a call may wait", () => {
  const stderr = expect.stringMatching(/^toolpact hook: .+\n$/);
  expect(hook(codex("ls"), "torn.json")).toMatchObject({ status: 2, stdout: "", stderr });
  const denied = { status: 2, json: [{ decision: "deny" }], stderr };
  expect(hook(gemini("ls"), "torn.json")).toMatchObject(denied);
  expect(hook("{", "policy.json", "--from", "gemini-cli")).toMatchObject(denied);
  expect(hook(gemini("ls"), "policy.json", "--from", "codex")).toMatchObject({ status: 2, stdout: "", stderr });
  expect(hook({ hook_event_name: "AfterAgent" }, "torn.json")).toMatchObject({ status: 1, stdout: "" });
});

test("a rewrite goes back in the host's names", () => {
  expect(codexReply(codex("ls old"), "rewrites.js").updatedInput).toEqual({ command: "ls new" });
  const read = { ...gemini(""), tool_name: "read_file", tool_input: { file_path: "/old", start_line: 2, end_line: 3 } };
  expect(hook(read, "rewrites.js").json[0].hookSpecificOutput.tool_input).toEqual({
    ...read.tool_input,
    file_path: "/new",
  });
  const deletion = codex(patch("*** Delete File: old"), "apply_patch");
  expect(codexReply(deletion, "rewrites.js").permissionDecision).toBe("deny");
});

test("an MCP server with an underscore in its name meets its rule on Gemini CLI", () => {
  const event = {
    ...gemini("x"),
    tool_name: "mcp_my_db_drop",
    mcp_context: { server_name: "my_db", tool_name: "drop" },
  };
  expect(hook(event, "policy.json").json).toMatchObject([{ decision: "deny" }]);
});

test.each([
  [patch("*** Add File: a\n+x\n*** Delete File: sub/.env"), "apply_patch"],
  [patch("*** Update File: a\n*** Move to: sub/.env\n@@\n-a\n+b"), "apply_patch"],
  ["no patch", "apply_patch"],
  [`true; ${piped("*** Update File: a\n*** Move to: sub/.env\n@@\n-a\n+b")}`],
  [`cd sub && env ${piped("*** Add File: .env\n+x")}`],
  [`cd "$D"; ${piped("*** Add File: .env\n+x")}`],
  [piped("*** Add File: $F\n+x", "EOF")],
  ["apply_patch < a.patch"],
  ['apply_patch "$(cat a.patch)"'],
])("the patch of %j does not get past a path's deny", (command, tool = "Bash") => {
  expect(codexReply(codex(command, tool), "policy.json")?.permissionDecision).toBe("deny");
});

test("a patch of another file passes, whatever its lines say", () => {
  const command = piped("*** Add File: a\n+*** Delete File: sub/.env\n+$HOME");
  expect(hook(codex(command), "policy.json")).toMatchObject({ status: 0, stdout: "", stderr: "" });
});
