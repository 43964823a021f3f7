import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { copilotCli, repository } from "../support/copilot-cli.mjs";
import { documentedHooks } from "../support/documented-hooks.mjs";
import { BIN, E2E, scratch, toolpact } from "../support/project.mjs";

const { createToolpact } = createRequire(import.meta.url)("../..");

const rules = [
  { id: "secrets", decision: "deny", path: ".env" },
  { id: "marks", decision: "deny", command: "touch denied" },
  { id: "asked", decision: "ask", command: "touch asked" },
  { id: "echo", decision: "deny", tool: "mcp__my-srv__echo" },
];
const POLICY = join(scratch({ "policy.json": { apiVersion: 1, kind: "policy", name: "p", rules } }), "policy.json");
const FILES = { ".env": "KEY=secret\n", "a.txt": "KEY=open\n" };
const server = { command: process.execPath, args: [join(E2E, "support/echo-server.mjs")], tools: ["*"] };
const MCP = { "mcp-config.json": { mcpServers: { "my-srv": server } } };

const bash = (command) => ["bash", { command, description: "Run" }];
const patch = (file, from) => [
  "apply_patch",
  { input: `*** Begin Patch\n*** Update File: ${file}\n@@\n-KEY=${from}\n+KEY=new\n*** End Patch` },
];

/** Each call, with what the model must be told of it and how `pairs` must show it. */
const STEPS = {
  scripted: [
    [["view", { path: ".env" }], /rule: secrets|"secrets"/, "deny"],
    [["view", { path: ".env", file_path: "a.txt" }], /secrets/, "deny"],
    [["edit", { path: ".env", old_str: "secret", new_str: "new" }], /secrets/, "deny"],
    [["grep", { pattern: "KEY", paths: ["a.txt", ".env"], output_mode: "content" }], /^Denied/, "deny"],
    [["grep", { pattern: "KEY", output_mode: "content" }], /^\S*a\.txt:KEY=open$/, "success"],
    [["my-srv-echo", { words: "hi" }], /^Denied.*echo/, "deny"],
    [bash("touch denied"), /^Denied.*marks/, "deny"],
    [bash("touch asked"), /unable to ask.*asked/, "ask"],
    [bash("false"), /exit code 1/, "failure"],
    [["view", { path: "a.txt" }], /KEY=open/, "success"],
    [["edit", { path: "a.txt", old_str: "open", new_str: "new" }], /updated/, "success"],
  ],
  "gpt-5.5": [
    [patch(".env", "secret"), /^Denied.*secrets/, "deny"],
    [["rg", { pattern: "KEY", output_mode: "content" }], /^\S*a\.txt:KEY=open$/, "success"],
    [patch("a.txt", "open"), /a\.txt/, "success"],
  ],
};

function ownHooks(policy, log) {
  const hooks = [{ type: "command", bash: `${process.execPath} ${BIN} hook --policy ${policy} --log ${log}` }];
  return { "hooks/own.json": { version: 1, hooks: { preToolUse: hooks, postToolUse: hooks, agentStop: hooks } } };
}

const SETUPS = {
  "its own hooks"() {
    const log = join(scratch(), "hooks.jsonl");
    return { log, home: ownHooks(POLICY, log) };
  },
  "the hooks pasted for Claude Code"() {
    const { settings, log } = documentedHooks("claude-code", POLICY);
    return { log, project: { ".claude/settings.json": settings } };
  },
};

for (const [name, setUp] of Object.entries(SETUPS)) {
  for (const [model, steps] of Object.entries(STEPS)) {
    test(`Copilot CLI with ${model}: ${name} stop what is denied, say why, and let the rest run`, async () => {
      const { log, home, project } = setUp();
      const cwd = repository({ ...FILES, ...project, "policy.json": readFileSync(POLICY, "utf8") });
      const calls = steps.map(([call]) => call);
      const { results } = await copilotCli(calls, { cwd, model, files: { ...MCP, ...home } });
      for (const [index, [, told]] of steps.entries()) assert.match(results[index], told);
      const texts = Object.keys(FILES).map((file) => readFileSync(join(cwd, file), "utf8"));
      assert.deepEqual(texts, ["KEY=secret\n", "KEY=new\n"]);
      assert.ok(!existsSync(join(cwd, "denied")) && !existsSync(join(cwd, "asked")));

      const pairs = toolpact(["pairs", log, "--json"]).json;
      assert.deepEqual(
        pairs.map(({ status, decision }) => decision?.behavior ?? status),
        steps.map(([, , outcome]) => outcome),
      );
    });
  }
}

test("Copilot CLI: a broken policy blocks, and the model is told why", async () => {
  const cwd = repository({ "policy.json": "{" });
  const files = ownHooks(join(cwd, "policy.json"), join(scratch(), "hooks.jsonl"));
  const { results } = await copilotCli([bash("touch made")], { cwd, files });
  assert.match(results[0], /policy\.json/);
  assert.ok(!existsSync(join(cwd, "made")));
});

test("Copilot CLI: Claude's calls, once translated, give Claude's results", async () => {
  const cwd = scratch({ "sub/a.txt": "one\ntwo\nthree\nfour" });
  const file_path = join(cwd, "sub/a.txt");
  const cases = [
    ["Read", { file_path, offset: 2, limit: 2 }, "2\ttwo\n3\tthree"],
    ["Read", { file_path, limit: 1 }, "1\tone"],
    ["Edit", { file_path, old_string: "four", new_string: "five" }],
    ["Read", { file_path, offset: 4 }, "4\tfive"],
    ["Write", { file_path: join(cwd, "b.md"), content: "new" }],
    ["Glob", { pattern: "*.md" }, "b.md"],
    ["Grep", { pattern: "TWO", "-i": true, output_mode: "content" }, "sub/a.txt:2:two"],
    ["Bash", { command: "cat b.md" }, "new"],
    ["Bash", { command: "echo no; exit 3" }, "Exit code 3\nno"],
  ];
  const mapping = createToolpact().mapping("copilot-cli");
  const calls = cases.flatMap(([name, input]) => mapping.toHost({ name, input }, { cwd }).calls);
  const { results } = await copilotCli(
    calls.map(({ name, input }) => [name, input]),
    { cwd },
  );
  for (const [index, [name, input, expected]] of cases.entries()) {
    const { content } = mapping.resultToClaude({ name, input }, { content: results[index] }, { cwd });
    if (expected) assert.equal(content, expected);
  }
});
