// The real program is tried in e2e/hosts/qwen-code.test.mjs.
import { execSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createGuard, createToolpact, toHookEvents } from "../src/index";
import { ROOT, scratch, toolpact } from "./run-cli";

const PACKAGE = join(ROOT, "plugins/toolpact-qwen-code");
const plugin = require(join(PACKAGE, "plugin.js"));
const policy = require("../examples/policy.json");

test.each([
  ["run_shell_command", { command: "rm x", directory: "/p/src" }],
  ["monitor", { command: "rm x" }],
  ["read_file", { file_path: "/p/.env", offset: null, limit: null, pages: null }],
  ["read_file", { file_path: " /p/.env " }],
  ["zoom_image", { file_path: "/p/.env", x1: 0, y1: 0, x2: 9, y2: 9 }],
  ["write_file", { file_path: "/p/.env", content: "", record_as_artifact: true }],
  ["edit", { file_path: "/p/.env", old_string: "a", new_string: "b" }],
  ["notebook_edit", { notebook_path: "/p/.env", cell_id: "a", edit_mode: "delete" }],
  ["grep_search", { pattern: "KEY", path: ".env" }],
])("a policy in Claude's names denies %s %j", async (name, input) => {
  const guard = createGuard({ plugins: [plugin, policy], host: "qwen-code", cwd: "/p" });
  const { behavior, rule } = await guard.judge({ name, input });
  expect([behavior, rule]).toEqual(["deny", "command" in input ? "remove" : "secrets"]);
});

test("a harmless read gets no opinion, and a change to Qwen Code's settings is stopped", async () => {
  const guard = createGuard({ plugins: [plugin, { ...policy, rules: [] }], host: "qwen-code", cwd: "/p" });
  const file_path = "/p/.qwen/settings.json";
  expect(await guard.judge({ name: "read_file", input: { file_path, offset: null } })).toBeUndefined();
  expect(await guard.judge({ name: "write_file", input: { file_path, content: "" } })).toMatchObject({
    behavior: "deny",
    rule: "guard-itself",
  });
});

test("its events pair", () => {
  const { pairer, dialects } = createToolpact({ plugins: [plugin] });
  const call = { tool_use_id: "toolu_1767225600000_a1", tool_name: "read_file" };
  const lines = [
    { ...call, hook_event_name: "PreToolUse" },
    { ...call, hook_event_name: "PostToolUse", tool_response: { llmContent: "b" }, duration_ms: 30 },
  ];
  expect(pairer.pair(toHookEvents(lines, dialects))).toMatchObject([
    { status: "success", duration_ms: 30, post: { tool_response: "b" } },
  ]);
});

test("install wires Qwen Code, and the hook that it wrote needs no --plugin", () => {
  const home = scratch({ "project/policy.json": policy, "bin/.keep": "" });
  const options = { cwd: join(home, "project"), env: { HOME: home, PATH: join(home, "bin") } };
  const installed = toolpact(["install", "qwen-code", "--plugin", PACKAGE, "--policy", "policy.json"], options);
  expect(installed).toMatchObject({ status: 0 });

  const { hooks } = JSON.parse(readFileSync(join(home, ".qwen/settings.json"), "utf8"));
  const call = { tool_use_id: "toolu_1767225600000_a1", tool_name: "monitor", tool_input: { command: "rm x" } };
  const input = JSON.stringify({ hook_event_name: "PreToolUse", ...call });
  const reply = execSync(hooks.PreToolUse[0].hooks[0].command, { ...options, input, encoding: "utf8" });
  expect(JSON.parse(reply).hookSpecificOutput.permissionDecisionReason).toContain("rule: remove");
});

test("doctor tries an agent that was installed with a plugin, and says so if that plugin is gone", () => {
  const home = scratch({ "project/policy.json": policy, "bin/qwen": "#!/bin/sh\nexit 3\n" });
  chmodSync(join(home, "bin/qwen"), 0o755);
  const copy = join(home, "plugin");
  cpSync(PACKAGE, copy, { recursive: true });
  const options = { cwd: join(home, "project"), env: { HOME: home, PATH: join(home, "bin") } };
  expect(toolpact(["install", "--plugin", copy, "--policy", "policy.json"], options).status).toBe(0);

  expect(JSON.parse(toolpact(["doctor", "--json"], options).stdout)).toMatchObject({
    agent: "qwen-code",
    cause: "Qwen Code ended with exit code 3 before it asked the model.",
  });

  rmSync(copy, { recursive: true });
  const { status, stderr } = toolpact(["doctor"], options);
  expect(status).toBe(1);
  expect(stderr).toContain(`can't load what install set up here: ${copy}`);
});

test("the lines that the guide shows are the package's", () => {
  const shown = readFileSync(join(ROOT, "docs/guides/add-an-agent.md"), "utf8").match(/(?<=^ {4}).+/gm);
  const source = readFileSync(join(PACKAGE, "plugin.js"), "utf8");
  expect(shown.filter((line) => !source.includes(line))).toEqual([]);
});

test("toolpact's own source knows nothing of Qwen Code", () => {
  const files = readdirSync(join(ROOT, "src"), { recursive: true }).filter((file) => file.endsWith(".ts"));
  const namesIt = (file) => /qwen.?code|\.qwen|QWEN_/i.test(readFileSync(join(ROOT, "src", file), "utf8"));
  expect(files.filter(namesIt)).toEqual([]);
});
