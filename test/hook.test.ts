import { execFile } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadBundle } from "../src/cli/cached-bundle";
import { BIN, jsonLines, ROOT, scratch, toolpact } from "./run-cli";

const POLICY = join(ROOT, "examples/policy.json");
const pre = (command) => ({
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_use_id: command,
  tool_input: { command },
  cwd: "/p",
});
const plugin = (body) =>
  `module.exports = { apiVersion: 1, name: "mine", controlPolicies: [{ decide() { ${body} } }] }`;
const cwd = scratch({
  "torn.json": "{",
  "timer.js": `setInterval(() => {}, 1000); ${plugin('return { behavior: "deny", message: "No." }')}`,
  "node_modules/packaged/index.js": `
    require(${JSON.stringify(ROOT)});
    const { container, inject, injectable } = require(${JSON.stringify(require.resolve("tsyringe"))});
    console.log("loading");
    container.register("reason", { useValue: "injected" });
    class Policy {
      constructor(reason) { this.reason = reason; }
      decide() { process.stdout.write("deciding"); return { behavior: "deny", message: this.reason }; }
    }
    inject("reason")(Policy, undefined, 0);
    injectable()(Policy);
    module.exports = { apiVersion: 1, name: "packaged", controlPolicies: [Policy] };`,
  "batch.js": `module.exports = { apiVersion: 1, name: "batch", eventDialects: [{
    name: "batch",
    host: "gemini-cli",
    recognises: (line) => Array.isArray(line.run),
    toEvents: (line) => line.run.map((command) =>
      ({ hook_event_name: "PreToolUse", tool_name: "run_shell_command", tool_input: { command } })),
    reply: (decision, line) => line.reply ?? { stdout: decision?.behavior ?? "none", exitCode: 7 },
  }] }`,
  "typo.json": { apiVersion: 1, kind: "policy", name: "p", rules: [{ decision: "deny", comand: "rm *" }] },
  "exits.js": plugin("process.exit(0)"),
  "waits.mjs": "await new Promise(() => {})",
  "prints.js": plugin('console.log("debug"); return { behavior: "allow", updatedInput: { command: "ls" } }'),
  ".claude/settings.json": Buffer.from(
    "\ufeff" + JSON.stringify({ permissions: { deny: ["Bash(rm *)", "Write(a)"] } }),
    "utf16le",
  ),
});
const hook = (event, ...args) =>
  toolpact(["hook", ...args], { cwd, input: typeof event === "string" ? event : JSON.stringify(event) });

test("a decision is the reply, with its rule; no opinion prints nothing", () => {
  expect(hook(pre("ls && rm x"), "--policy", POLICY)).toMatchObject({
    status: 0,
    json: [
      {
        hookSpecificOutput: {
          hookEventName: "PreToolUse",
          permissionDecision: "deny",
          permissionDecisionReason: "Move files to the trash instead. (rule: remove)",
        },
      },
    ],
  });
  expect(hook(pre("ls"), "--policy", POLICY)).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test("a plugin's rewrite is passed on, and what it prints is kept out of the reply", () => {
  expect(hook(pre("x"), "--plugin", "./prints.js").json).toMatchObject([
    { hookSpecificOutput: { updatedInput: { command: "ls" } } },
  ]);
});

const FAULTS = [
  [["--policy", "missing.json"], "missing.json: no such file"],
  [["--policy", "torn.json"], "torn.json: line 1, column 2"],
  [["--policy", "typo.json"], '/rules/0: unknown condition "comand". Did you mean "command"?'],
  [["--policy"], "argument missing"],
  [["--polcy", POLICY, "--log", "log"], "unknown option"],
  [["--plugin", "./exits.js"], "before it had decided"],
  [["--plugin", "./waits.mjs"], "before it had decided"],
  [["--plugin", "pi"], "give a policy file"],
  [[], "give --policy"],
];

test.each(FAULTS)("hook %j blocks PreToolUse with the reason, and no other event", (args, reason) => {
  expect(hook(pre("ls"), ...args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(reason) });
  expect(hook({ hook_event_name: "Stop" }, ...args).status).not.toBe(2);
});

test.each(["", "{", "[]", '{"tool_name":"Bash"}'])(
  "the input %j blocks with --policy, and never with --log alone",
  (input) => {
    expect(hook(input, "--policy", POLICY).status).toBe(2);
    expect(hook(input, "--log", "log").status).not.toBe(2);
  },
);

test("a log that can't be written warns, and blocks nothing", () => {
  expect(hook(pre("npm test"), "--policy", POLICY, "--log", "torn.json/log")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('"allow"'),
    stderr: expect.stringContaining("was not logged"),
  });
  expect(hook(pre("rm x"), "--log").status).toBe(1);
});

test("parallel hooks write whole lines, with timestamps, that only the user can read", async () => {
  const log = join(scratch(), "new/log.jsonl");
  const send = (event) =>
    new Promise((done) =>
      execFile(process.execPath, [BIN, "hook", "--log", log], done).stdin.end(JSON.stringify(event, null, 2)),
    );
  await Promise.all(
    Array.from({ length: 12 }, (_, index) => send({ ...pre(`c${index}`), padding: "x".repeat(300_000) })),
  );
  expect(toolpact(["pairs", log, "--json"])).toMatchObject({
    stderr: "",
    json: Array(12).fill({ status: "in_progress" }),
  });
  expect(Date.parse(JSON.parse(readFileSync(log, "utf8").split("\n")[0]).timestamp)).toBeGreaterThan(0);
  expect(statSync(log).mode & 0o777).toBe(0o600);
});

test("decide reads settings as they were saved, warns of dead rules, and judges a host's calls", () => {
  const input =
    jsonLines([
      { tool_name: "run_shell_command", input: { command: "rm x" } },
      { tool_name: "glob", input: { pattern: "*" } },
    ]) + "{\n";
  expect(
    toolpact(["decide", "--policy", ".claude/settings.json", "--from", "gemini-cli"], { cwd, input }),
  ).toMatchObject({
    status: 2,
    json: [{ behavior: "deny", rule: "Bash(rm *)" }, null, { behavior: "deny", rule: "unreadable" }],
    stderr: expect.stringContaining('.claude/settings.json: /permissions/deny/1: the rule "Write(a)" never matches'),
  });
});

const DIALECT = join(ROOT, "templates/dialect.json");
const foreign = (command) => ({ event: "before_tool", call: { tool: "Bash", arguments: JSON.stringify({ command }) } });

test("a call that no dialect knows blocks with the known ones, and is still logged", () => {
  expect(hook(foreign("ls"), "--policy", POLICY)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/no dialect knows it .*claude-code/),
  });
  expect(hook(foreign("ls"), "--log", "log").status).toBe(0);
  expect(hook(foreign("ls"), "--log", "log", "--plugin", DIALECT).status).toBe(0);
});

test("a call blocks if its dialect has no reply, or is not the one of --from", () => {
  const start = { type: "tool_execution_start", toolCallId: "a", toolName: "bash", args: { command: "ls" } };
  expect(hook(start, "--policy", POLICY)).toMatchObject({ status: 2, stderr: expect.stringContaining("no reply") });
  expect(hook(foreign("ls"), "--policy", POLICY, "--plugin", DIALECT, "--from", "claude-code").status).toBe(2);
  expect(hook(pre("ls"), "--policy", POLICY, "--from", "claude-cod")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "claude-code"?'),
  });
});

test.each([
  { hook_event_name: "BrandNew", session_id: "s" },
  { ...pre("rm x"), hook_event_name: "PostToolUse" },
])("%j starts no call, and passes", (event) =>
  expect(hook(event, "--policy", POLICY)).toMatchObject({ status: 0, stdout: "", stderr: "" }),
);

test.each([[[]], [["--from", "my-dialect"]]])("a plugin's dialect replies in its own words, given %j", (args) => {
  expect(hook(foreign("rm x"), "--policy", POLICY, "--plugin", DIALECT, ...args)).toMatchObject({
    status: 0,
    json: [{ verdict: "deny" }],
  });
});

test.each([
  [["npm test", "rm x"], "deny"],
  [["npm test", "ls"], "none"],
  [["npm test", "npm test"], "allow"],
])("the calls %j of one line are judged through the host's mapping: %s", (run, stdout) => {
  expect(hook({ run }, "--policy", POLICY, "--plugin", "./batch.js")).toMatchObject({ status: 7, stdout });
});

test.each([{ behavior: "deny" }, { stdout: {} }, { exitCode: 256 }])("the faulty reply %j blocks", (reply) => {
  expect(hook({ run: ["rm x"], reply }, "--policy", POLICY, "--plugin", "./batch.js").status).toBe(2);
});

test("a packaged policy is injected, and its prints stay out of the reply", () => {
  expect(hook(pre("ls"), "--policy", "packaged")).toMatchObject({
    status: 0,
    json: [{ hookSpecificOutput: { permissionDecisionReason: expect.stringContaining("injected") } }],
    stderr: "loading\ndeciding",
  });
});

test.each([
  ["hook", pre("ls")],
  ["decide", { tool_name: "Bash", input: {} }],
])("%s exits though a plugin left a timer", (command, line) => {
  const options = { cwd, input: JSON.stringify(line), timeout: 20_000 };
  expect(toolpact([command, "--policy", "./timer.js"], options)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('"deny"'),
  });
});

test("compiled code is not used for another bundle of the same length", () => {
  const bundleOf = (version: number) => `(function (exports) { exports.version = ${version} })`;
  const file = join(scratch({ "bundle.js": bundleOf(1) }), "bundle.js");
  loadBundle(file).saveCode();
  writeFileSync(file, bundleOf(2));
  expect(loadBundle(file).exports).toEqual({ version: 2 });
});
