import { execFile } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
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
