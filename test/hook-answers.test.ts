import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadBundle } from "../src/cli/cached-bundle";
import { BIN, ROOT, scratch, toolpact } from "./run-cli";

const POLICY = join(ROOT, "examples/policy.json");
const pre = (command) => JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } });
const plugin = (body) => `const { execFileSync, spawn } = require("node:child_process");
  module.exports = { apiVersion: 1, name: "mine", controlPolicies: [{ decide() { ${body} } }] }`;
const child = (code) => `process.execPath, ["-e", ${JSON.stringify(code)}], { stdio: "inherit" }`;
const cwd = scratch({
  "loads.js": "for (;;);",
  "loops.js": plugin("for (;;);"),
  "waits.js": plugin(`execFileSync(${child("setTimeout(() => {}, 60_000)")})`),
  "slow.json": {
    apiVersion: 1,
    kind: "policy",
    name: "slow",
    rules: [{ decision: "deny", tool: "Bash", input: { properties: { command: { pattern: "^(a+)+$" } } } }],
  },
  "prints.js": plugin(`require("node:fs").writeSync(1, "own ");
    execFileSync(${child("console.log('child')")});
    return { behavior: "deny", message: "No." }`),
  "killed.js": plugin('process.kill(process.pid, "SIGKILL")'),
});

/** Resolves once the hook's output is closed, which is what a host waits for. */
async function hook(args, input, { staysOpen = false } = {}) {
  const run = spawn(process.execPath, [BIN, "hook", ...args], { cwd });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) run[name].on("data", (chunk) => (output[name] += chunk));
  run.stdin[staysOpen ? "write" : "end"](input);
  const [status] = await once(run, "close");
  return { status, ...output };
}

test("the hook answers at its deadline, whatever holds it up", async () => {
  const open = { staysOpen: true };
  const unclosed = expect.stringContaining("stdin was not closed within 10 seconds");
  const late = { status: 2, stderr: expect.stringContaining("did not decide within 10 seconds") };
  const foreign = JSON.stringify({ event: "before_tool", call: { tool: "Bash", arguments: "{}" } });
  const runs = {
    noEvent: hook(["--policy", POLICY, "--from", "gemini-cli"], "{", open),
    wholeEvent: hook(["--policy", POLICY], pre("ls"), open),
    noCall: hook(["--policy", POLICY], '{"hook_event_name":"Stop"}', open),
    onlyLogs: hook(["--log", "open.log"], pre("ls"), open),
    loads: hook(["--policy", "./loads.js"], pre("ls")),
    waits: hook(["--policy", "./waits.js", "--log", "late.log"], pre("ls")),
    pattern: hook(["--policy", "slow.json"], pre(`${"a".repeat(60)}!`)),
    loops: hook(["--policy", "./loops.js", "--plugin", join(ROOT, "templates/dialect.json")], foreign),
  };
  const ends = await Promise.all(Object.entries(runs).map(async ([name, run]) => [name, await run]));
  expect(Object.fromEntries(ends)).toMatchObject({
    noEvent: { status: 2, stderr: unclosed },
    wholeEvent: { status: 2, stderr: unclosed },
    noCall: { status: 1 },
    onlyLogs: { status: 1, stdout: "" },
    loads: late,
    waits: late,
    pattern: late,
    loops: { stdout: expect.stringContaining('"verdict":"deny"') },
  });
  const logged = (file) => JSON.parse(readFileSync(join(cwd, file), "utf8"));
  expect(logged("late.log").toolpact_decision.rule).toBe("hook-failed");
  expect(logged("open.log").tool_name).toBe("Bash");
}, 30_000);

test("what a policy or its child writes to descriptor 1 goes to stderr", () => {
  expect(toolpact(["hook", "--policy", "./prints.js"], { cwd, input: pre("ls") })).toMatchObject({
    status: 0,
    json: [{ hookSpecificOutput: { permissionDecision: "deny" } }],
    stderr: "own child\n",
  });
});

test("a policy whose process is killed blocks", () => {
  expect(toolpact(["hook", "--policy", "./killed.js"], { cwd, input: pre("ls") }).status).toBe(2);
});

test("a policy may come through a shell's pipe", () => {
  const args = ["-c", '"$0" "$1" hook --policy <(cat "$2")', process.execPath, BIN, POLICY];
  expect(spawnSync("bash", args, { input: pre("rm x"), encoding: "utf8" }).stdout).toContain("rule: remove");
});

test("a code cache that is damaged anywhere is not used, and is written anew", () => {
  const folder = scratch({ "bundle.js": "(function (exports) { exports.answer = 42 })" });
  const file = join(folder, "bundle.js");
  loadBundle(file).saveCode();
  const cacheFile = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".cache")),
  );
  const sound = readFileSync(cacheFile);
  const damaged = [Buffer.alloc(0), Buffer.alloc(sound.length), sound.subarray(1), sound.subarray(0, -1)];
  for (let place = 0; place < sound.length; place += 13)
    damaged.push(Buffer.from(sound.map((byte, index) => (index === place ? ~byte : byte))));
  for (const bytes of damaged) {
    writeFileSync(cacheFile, bytes);
    const bundle = loadBundle(file);
    expect(bundle.exports).toEqual({ answer: 42 });
    bundle.saveCode();
    expect(readFileSync(cacheFile).equals(bytes)).toBe(false);
  }
});

test("an event that is partly there at the start, and ends later, is read whole", async () => {
  const event = Buffer.from(pre(`echo ${"é".repeat(50_000)} && rm x`));
  const run = spawn(process.execPath, ["--pending-deprecation", BIN, "hook", "--policy", POLICY]);
  let output = "";
  for (const stream of [run.stdout, run.stderr]) stream.on("data", (chunk) => (output += chunk));
  const middle = event.indexOf("é") + 70_001;
  run.stdin.write(event.subarray(0, middle));
  setTimeout(() => run.stdin.end(event.subarray(middle)), 1000);
  await once(run, "close");
  expect(JSON.parse(output).hookSpecificOutput.permissionDecisionReason).toContain("rule: remove");
});
