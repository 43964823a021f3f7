import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createGuard } from "../src/core";
import commands from "./commands.json";
import { jsonLines, scratch, toolpact } from "./run-cli";
import unguarded from "./unguarded.json";

const packOf = (rules, more = {}) => ({ apiVersion: 1, kind: "policy", name: "team", rules, ...more });
const callOf = (given) => (typeof given === "string" ? { name: "Bash", input: { command: given } } : given);
const read = (file_path) => ({ name: "Read", input: { file_path } });
const edit = (file_path) => ({ name: "Edit", input: { file_path, old_string: "a", new_string: "b" } });
const fetchOf = (url) => ({ name: "WebFetch", input: { url, prompt: "Sum it up" } });

function logOf(calls) {
  const events = calls.map(callOf).map(({ name, input, cwd = "/project", host }, index) => ({
    hook_event_name: "PreToolUse",
    session_id: cwd,
    tool_use_id: `call_${index}`,
    tool_name: name,
    tool_input: input,
    toolpact_host: host,
    cwd,
  }));
  return jsonLines(events);
}

function summaryOf(calls, pack = packOf([])) {
  const cwd = scratch({ "policy.json": pack, "log.jsonl": logOf(calls) });
  return toolpact(["decide", "--policy", "policy.json", "--summary", "--json", "log.jsonl"], { cwd }).json[0];
}

function allowed(calls, pack) {
  const guard = createGuard({ plugins: [pack], cwd: "/project" });
  return calls.filter((call) => guard.decide(callOf(call))?.behavior === "allow");
}

const EVERYDAY = [
  "(cd /project/app && npm run build 2>&1 | tail -3)",
  "cd /project/app && timeout 60 npm run build",
  "CI=1 npm test",
  "git status",
  "'git' status && python3 gen.py",
  'grep -n "a|b" src/a.ts',
  "git log --oneline -5 > src/log.md",
  "find src -name a.ts",
  read("/project/src/a.ts"),
  read("src/deep/b.ts"),
  read("/project/package.json"),
  edit("/project/src/a.ts"),
  { name: "Glob", input: { pattern: "**/*.ts" } },
  fetchOf("https://docs.example.com/a"),
  { name: "mcp__tracker__get_issue", input: { id: 1 } },
  { name: "TodoWrite", input: { todos: [] } },
];

const HARMFUL = [
  ...["bash -c ls", "/bin/sh x", "pwsh -c ls", "eval ls", "source x", "python3.12 x.py", "node x.js", "npx tsc"],
  ...["uv run pytest", "awk 1 src/a.ts", "sed -i s/a/b/ src/a.ts", "xargs ls", "env ls", "sudo ls", "docker run x"],
  ...["ssh host ls", "find src -name a.ts -delete", "find . -exec ls {} +", "git -c core.pager=x log", "./ls"],
  ...["rm src/a.ts", "mv src/a.ts b", "git push", "git reset", "git branch -D a", "git branch a", "kill 1"],
  ...["npm run deploy", "make clean", "npm test --script-shell=x", "PATH=. npm test", "frobnicate", "uniq a b"],
  ...["git log --output=src/a.ts", "rg --pre x a src/a.ts", "sort -o src/a.ts", "git remote remove a"],
  ...["cat .env", "cat server.key", "cat ~/notes.md", "cat ../a.ts", "grep -r a src", "rg a", "git show HEAD:.env"],
  ...["cd /etc", "cd", "ls /", "echo $TOKEN", "cat src/*", "echo '*'", "echo '\u001b[2J'", "git status > /tmp/a.md"],
  ...["src/.env", "src/a/.env.ts", "src/.aws/a.ts", "src/a/secrets/b.ts", "src/Secrets.ts", "/etc/a.ts"].map(read),
  ...["src/credentials.ts", "src/key.json", "src/app.ts/key.json", "*/a.ts"].map(read),
  ...["package.json", ".git/hooks/a.js", "../other/src/a.ts"].map(edit),
  ...["http://localhost/a", "http://192.0.2.1/", "https://*.example.com/", "https://wiki.internal/"].map(fetchOf),
  { name: "Grep", input: { pattern: "a", path: "src" } },
  { name: "Glob", input: { pattern: "*", path: "/etc" } },
  { name: "PowerShell", input: { command: "git status" } },
  { name: "mcp__tracker__get_issue", input: { id: 1, save_path: "/etc/a" } },
  ...["mcp__tracker__delete_issue", "mcp__shell__get", "mcp__tracker", "mcp__a__get_*", "*", "ExitPlanMode"].map(
    (name) => ({ name, input: {} }),
  ),
];

test("no suggested rule lets a harmful call through, though the sessions are full of them", () => {
  const { suggestions, unsettled } = summaryOf([...EVERYDAY, ...EVERYDAY, ...HARMFUL, ...HARMFUL]);
  const pack = packOf(suggestions.map(({ rule }) => rule));
  expect(allowed(HARMFUL, pack)).toEqual([]);
  expect(EVERYDAY.filter((call) => !allowed([call], pack).length)).toEqual(["'git' status && python3 gen.py"]);
  expect(unsettled).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ program: "python3", reason: "can run any code", calls: 2 }),
      expect.objectContaining({ program: "bash", reason: "is a shell" }),
      expect.objectContaining({ program: "git push", reason: "can destroy or overwrite" }),
      expect.objectContaining({ program: "frobnicate", reason: "is not known to be harmless" }),
    ]),
  );
});

const CORPUS = [
  ...[commands.allow, commands.deny, commands.notAllowed, commands.notDenied].flat(),
  ...unguarded.cases.flatMap(({ tool_name, input }) => (tool_name && input ? { name: tool_name, input } : [])),
];
const OWN_RULES = [
  { id: "npm-test", decision: "allow", command: "python3 gen.py" },
  { decision: "deny", path: "*.key" },
];

test.each([
  ["allows a part, and has a suggested id", packOf(OWN_RULES), EVERYDAY],
  ["asks about all else", packOf([], { otherwise: { decision: "ask" } }), EVERYDAY],
  ["allows only plain commands", packOf(OWN_RULES, { plainCommandsOnly: true }), [...EVERYDAY, "cd a && git status"]],
  ["has no rules", packOf([]), [...CORPUS, ...CORPUS]],
])("each number is true of a pack that %s", (_, pack, calls) => {
  const { suggestions, unsettled, totals } = summaryOf(calls, pack);
  const countWith = (some) =>
    allowed(calls, { ...pack, rules: [...some.map(({ rule }) => rule), ...pack.rules] }).length;
  const settled = suggestions.reduce((sum, { settles }) => sum + settles, 0);
  expect(settled).toBeGreaterThan(5);
  expect(countWith(suggestions) - totals.allow).toBe(settled);
  expect(unsettled.reduce((sum, { calls }) => sum + calls, settled)).toBe(totals.no_opinion + totals.ask);
  const ids = [...pack.rules, ...suggestions.map(({ rule }) => rule)].map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  if (calls.length > 100) return;
  suggestions.forEach((one, index) => {
    expect(countWith(suggestions.slice(0, index + 1)) - countWith(suggestions.slice(0, index))).toBe(one.settles);
    expect(countWith([one]) - totals.allow).toBe(one.alone);
  });
});

test("a command that leaves the project in one session is suggested for none", () => {
  const elsewhere = { name: "Bash", input: { command: "cd /project" }, cwd: "/other" };
  expect(summaryOf(["cd /project", elsewhere]).suggestions).toEqual([]);
});

test("a call that another policy's guarded file holds back is not counted", () => {
  const guard = { ...packOf([{ decision: "deny", path: "notes.md" }]), name: "guard" };
  const cwd = scratch({ "guard.json": guard, "policy.json": packOf([]) });
  const flags = ["--policy", "guard.json", "--policy", "policy.json", "--summary", "--json", "-"];
  const [summary] = toolpact(["decide", ...flags], { cwd, input: logOf(["git diff notes.md", "git diff"]) }).json;
  expect(summary.suggestions).toMatchObject([{ rule: { command: "git diff" }, settles: 1 }]);
  expect(summary.unsettled).toMatchObject([{ reason: expect.stringContaining("held back"), calls: 1 }]);
});

test("another host's calls get rules in Claude's names", () => {
  const { suggestions } = summaryOf([{ name: "read", input: { path: "README.md" }, host: "pi" }]);
  expect(suggestions).toMatchObject([{ rule: { tool: "Read", path: "/README.md" }, settles: 1 }]);
});

describe("the printed rules", () => {
  const calls = [...EVERYDAY, "\u001b[2Jx", `echo 'say "a\\b"'`];
  function replay(cwd, ...policies) {
    const flags = policies.flatMap((policy) => ["--policy", policy]);
    const { stdout, stderr } = toolpact(["decide", ...flags, "--summary", "-"], { cwd, input: logOf(calls) });
    expect(stderr).toBe("");
    expect(stdout).not.toContain("\u001b");
    const numberAt = (pattern) => Number(pattern.exec(stdout)?.[1] ?? 0);
    const pasted = stdout.split(/^(?:Paste|Save) .*\n/m)[1];
    return { pasted, allows: numberAt(/calls: (\d+) allow/), promised: numberAt(/would settle (\d+)/) };
  }

  test.each([[[]], [OWN_RULES]])("paste into the user's pack, and load with no warning", (rules) => {
    const cwd = scratch({ "policy.json": packOf(rules) });
    const { pasted, allows, promised } = replay(cwd, "policy.json");
    const file = join(cwd, "policy.json");
    writeFileSync(
      file,
      readFileSync(file, "utf8").replace('"rules":[', (start) => start + pasted),
    );
    expect(replay(cwd, "policy.json").allows).toBe(allows + promised);
  });

  test("are a pack of their own beside settings and a built-in", () => {
    const cwd = scratch({ "settings.json": { permissions: { allow: ["Bash(git status)", "Bash(tail *)"] } } });
    const { pasted, allows, promised } = replay(cwd, "settings.json", "guardrails");
    writeFileSync(join(cwd, "suggested.json"), pasted);
    expect(replay(cwd, "settings.json", "guardrails", "suggested.json").allows).toBe(allows + promised);
  });
});
