import assert from "node:assert";
import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compared, measured, WORK } from "./limits.mjs";
import { node } from "./node-process.mjs";
import { medians, ms } from "./timing.mjs";

const ROOT = join(import.meta.dirname, "..");
const BIN = join(ROOT, "dist/cli/bin.js");
const PEER = join(ROOT, "bench/node_modules/cc-safety-net/dist/bin/cc-safety-net.js");
const ROUNDS = 41;
const HARMLESS = "git status && npm test 2>&1 | tail -30";

/** What sets a shell call apart in each dialect that has a hook. */
const CLAUDE_CODE = { hook_event_name: "PreToolUse", tool_name: "Bash" };
const DIALECTS = {
  "Claude Code": CLAUDE_CODE,
  Codex: { ...CLAUDE_CODE, turn_id: "t" },
  "Gemini CLI": { hook_event_name: "BeforeTool", tool_name: "run_shell_command" },
};

const eventOf = (dialect, command, cwd) => JSON.stringify({ ...dialect, tool_input: { command }, cwd });
const bareNode = () => node(["-e", "0"]);
const besideNode = (name, ours, floor) => compared(WORK.hook, name, ours, floor);

/** A run of an install's hook with the example policy, which must deny the command for the file that it reads. */
function denial(dialect, root, uid) {
  const args = [join(root, "dist/cli/bin.js"), "hook", "--policy", join(root, "examples/policy.json")];
  const input = eventOf(dialect, "npm test && cat .env", "/p");
  return () => assert.match(node(args, { input, output: "pipe", uid }).stdout, /"deny".*rule: secrets/);
}

function dialectRows() {
  const jobs = Object.values(DIALECTS).map((dialect) => denial(dialect, ROOT));
  const [floor, ...times] = medians(ROUNDS, [bareNode, ...jobs]);
  return Object.keys(DIALECTS).map((name, index) => besideNode(name, times[index], floor));
}

/** An install that has no compiled code for this Node, and can't keep any. Root could write anyway, so it runs as nobody. */
function uncachedRow() {
  const root = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  try {
    for (const name of ["dist", "plugins", "examples", "package.json"])
      cpSync(join(ROOT, name), join(root, name), { recursive: true, filter: (file) => !file.endsWith(".cache") });
    chmodSync(root, 0o755);
    chmodSync(join(root, "dist/cli"), 0o555);
    const times = medians(ROUNDS, [denial(CLAUDE_CODE, root, process.getuid() === 0 ? 65534 : undefined), bareNode]);
    chmodSync(join(root, "dist/cli"), 0o755);
    return compared(WORK.uncachedHook, "Claude Code", ...times);
  } finally {
    rmSync(root, { recursive: true });
  }
}

/** Both hooks judge a command that neither stops, as most are. The peer keeps its files in a home folder. */
function guardrailsRows() {
  const home = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  const judge = (args, command) =>
    node(args, { input: eventOf(CLAUDE_CODE, command, home), output: "pipe", env: { HOME: home } }).stdout;
  const hooks = [
    [BIN, "hook", "--policy", "guardrails"],
    [PEER, "hook", "--coding-cli"],
  ];
  try {
    for (const args of hooks) assert.match(judge(args, "git reset --hard"), /"deny"/);
    const jobs = hooks.map((args) => () => assert.equal(judge(args, HARMLESS), ""));
    const bySchema = () => assert.match(judge(hooks[0], "rm -rf src"), /"ask".*rule: remove-folder/);
    const [ours, theirs, withSchema, floor] = medians(ROUNDS, [...jobs, bySchema, bareNode]);
    return [
      besideNode("guardrails", ours, floor),
      besideNode("guardrails, a rule with a schema", withSchema, floor),
      compared(WORK.hookBesidePeer, "a harmless command", ours, theirs),
    ];
  } finally {
    rmSync(home, { recursive: true });
  }
}

/** What an installed hook adds to a call, in a guarded project and elsewhere: all of the shell that the agent starts for it. */
function installedRows() {
  const home = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  const [guarded, other] = ["guarded-", "other-"].map((name) => mkdtempSync(join(home, name)));
  const env = { HOME: home, PATH: join(home, "bin") };
  try {
    const install = [BIN, "install", "claude-code", "--policy", "guardrails"];
    assert.equal(spawnSync(process.execPath, install, { cwd: guarded, env }).status, 0);
    const { hooks } = JSON.parse(readFileSync(join(home, ".claude/settings.json"), "utf8"));
    const call = (cwd, command = "git reset --hard") =>
      spawnSync("/bin/sh", ["-c", hooks.PreToolUse[0].hooks[0].command], {
        cwd,
        env: { ...env, CLAUDE_PROJECT_DIR: cwd },
        input: eventOf(CLAUDE_CODE, command, cwd),
        encoding: "utf8",
      }).output.join("");
    assert.match(call(guarded), /"deny"/);
    const emptyHook = () => spawnSync("/bin/sh", ["-c", ":"], { env });
    const [time, floor] = medians(ROUNDS, [() => assert.equal(call(other), ""), emptyHook]);
    const inside = medians(ROUNDS, [() => assert.equal(call(guarded, HARMLESS), ""), bareNode]);
    const outside = measured(WORK.idleHook, `beside ${ms(floor)} for a hook that does nothing`, time);
    return [besideNode("installed, in a guarded project", ...inside), outside];
  } finally {
    rmSync(home, { recursive: true });
  }
}

export function hook() {
  return [...dialectRows(), uncachedRow(), ...guardrailsRows(), ...installedRows()];
}
