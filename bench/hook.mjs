import assert from "node:assert";
import { chmodSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { node } from "./node-process.mjs";
import { atMost, medians } from "./timing.mjs";

const here = (file) => join(import.meta.dirname, file);
const BIN = here("../dist/cli/bin.js");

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
