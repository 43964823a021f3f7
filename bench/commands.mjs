import assert from "node:assert";
import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeHookLog } from "./hook-log.mjs";
import { atMost, medians, ms } from "./timing.mjs";
import { writeTranscript } from "./transcript.mjs";

const here = (file) => join(import.meta.dirname, file);
const BIN = here("../dist/cli/bin.js");

/** With an empty environment: NODE_EXTRA_CA_CERTS alone would triple Node's own start, and flatter every ratio. */
function node(args, { input, status = 0, output = "ignore", uid, env = {} } = {}) {
  const run = spawnSync(process.execPath, args, {
    input,
    uid,
    env,
    stdio: ["pipe", output, "inherit", "pipe"],
    encoding: "utf8",
  });
  assert.equal(run.status, status);
  return run;
}

function memory(most, work, args, status) {
  const started = performance.now();
  const megabytes = Math.round(
    (node(["-r", here("report-memory.cjs"), BIN, ...args], { status }).output[3] * 1024) / 1e6,
  );
  return {
    work,
    ours: `${megabytes} MB, ${ms(performance.now() - started)}`,
    beside: "",
    must: `under ${most} MB`,
    holds: megabytes < most,
  };
}

export function files() {
  const folder = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  const [small, large, out] = ["small", "large", "out"].map((name) => join(folder, name));
  try {
    writeTranscript(small, 1e8);
    const [ours, floor] = medians(9, [() => node([BIN, "pairs", small]), () => node([here("parse-lines.cjs"), small])]);
    const rows = [atMost(2, "`pairs`, 100 MB", ours, floor, "split and `JSON.parse`")];
    if (process.env.QUICK) return rows;
    writeTranscript(large, 1e9);
    return [
      ...rows,
      atMost(12, "`pairs`, 1 GB", medians(3, [() => node([BIN, "pairs", large])])[0], ours, "100 MB"),
      memory(300, "`pairs`, 1 GB", ["pairs", large]),
      memory(400, "`check`, 1 GB", ["check", large], 1),
      memory(400, "`repair`, 1 GB", ["repair", large, "-o", out]),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function liveTrackerRow() {
  const megabytes = Number(node(["--expose-gc", here("live-tracker.mjs")], { output: "pipe" }).stdout) / 1e6;
  return {
    work: "A live tracker, after 1,000,000 ended calls",
    ours: `${megabytes.toFixed(1)} MB`,
    beside: "",
    must: "under 10 MB",
    holds: megabytes < 10,
  };
}

export function tracker() {
  if (process.env.QUICK) return [liveTrackerRow()];
  const folder = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  const log = join(folder, "hooks.jsonl");
  try {
    writeHookLog(log, 1e9);
    return [liveTrackerRow(), memory(300, "`pairs`, a 1 GB hook log", ["pairs", log])];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function hookRow(work, root, uid) {
  const input = JSON.stringify({
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command: "npm test && cat .env" },
    cwd: "/p",
  });
  const args = [join(root, "dist/cli/bin.js"), "hook", "--policy", join(root, "examples/policy.json")];
  const judge = () => assert.match(node(args, { input, output: "pipe", uid }).stdout, /"deny"/);
  return atMost(2, work, ...medians(41, [judge, () => node(["-e", "0"])]), "`node -e 0`");
}

/** An install that has no compiled code for this Node, and can't keep any. Root could write anyway, so it runs as nobody. */
function uncachedHookRow() {
  const root = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  try {
    for (const name of ["dist", "plugins", "examples", "package.json"])
      cpSync(here(`../${name}`), join(root, name), { recursive: true, filter: (file) => !file.endsWith(".cache") });
    chmodSync(root, 0o755);
    chmodSync(join(root, "dist/cli"), 0o555);
    const row = hookRow("`hook`, with no compiled code", root, process.getuid() === 0 ? 65534 : undefined);
    chmodSync(join(root, "dist/cli"), 0o755);
    return { ...row, must: "", holds: true };
  } finally {
    rmSync(root, { recursive: true });
  }
}

/** Both hooks judge a command that neither stops, as most are. The peer keeps its files in a home folder. */
function guardrailsRows() {
  const home = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  const judge = (args, command) => {
    const event = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command }, cwd: home };
    return node(args, { input: JSON.stringify(event), output: "pipe", env: { HOME: home } }).stdout;
  };
  const hooks = [
    [BIN, "hook", "--policy", "guardrails"],
    [here("node_modules/cc-safety-net/dist/bin/cc-safety-net.js"), "hook", "--coding-cli"],
  ];
  try {
    for (const args of hooks) assert.match(judge(args, "git reset --hard"), /"deny"/);
    const jobs = hooks.map((args) => () => assert.equal(judge(args, "git status && npm test 2>&1 | tail -30"), ""));
    const [ours, theirs, floor] = medians(41, [...jobs, () => node(["-e", "0"])]);
    return [
      atMost(2, "`hook`, with `guardrails`", ours, floor, "`node -e 0`"),
      atMost(0.6, "`hook`, with `guardrails`", ours, theirs, "cc-safety-net's hook"),
    ];
  } finally {
    rmSync(home, { recursive: true });
  }
}

export function hook() {
  return [hookRow("`hook`, a shell command", here("..")), uncachedHookRow(), ...guardrailsRows()];
}

export function conform() {
  return [["all built-ins"], ["the `pi` pack", "pi"]].map(([name, ...plugins]) => ({
    work: `\`conform\`, ${name}`,
    ours: ms(medians(5, [() => node([BIN, "conform", ...plugins])])[0]),
    beside: "",
    must: "",
    holds: true,
  }));
}
