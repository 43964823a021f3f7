import { realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createGuard, loadPlugin } from "../src";
import { ROOT, scratch, toolpact } from "./run-cli";

const pack = (rules) => ({ apiVersion: 1, kind: "policy", name: "p", rules });
const POLICY = pack([
  { id: "secrets", decision: "deny", path: ["/secrets/**", "/my notes/**", "/it’s.txt", "~/.ssh/**"] },
  { id: "src", decision: "allow", path: "/src/**" },
  { id: "commands", decision: "allow", command: ["cat *", "touch *"] },
]);
const outside = realpathSync(scratch({ "a.txt": "" }));
const root = realpathSync(
  scratch({
    ".git/HEAD": "",
    ".claude/settings.json": "{}",
    "rules/policy.json": POLICY,
    "rules/box.json": {
      apiVersion: 1,
      kind: "mapping",
      name: "box",
      host: "box",
      tools: [{ claude: "Bash", host: "sh" }],
    },
    "secrets/conf.txt": "",
    "secrets/same.txt": "",
    "same.txt": "",
    "src/a.ts": "",
  }),
);
const LINKS = {
  key: "../secrets/conf.txt",
  vault: "../secrets",
  dangling: "../secrets/new",
  out: outside,
  b: "a.ts",
  p: "../rules/policy.json",
  loop: "loop",
};
for (const [name, target] of Object.entries(LINKS)) symlinkSync(target, join(root, "src", name));
symlinkSync("../src/a.ts", join(root, "secrets/link"));
symlinkSync(root, join(outside, "project"));

async function ruleOf(name, input, options = {}) {
  const plugins = [await loadPlugin("./rules/policy.json", root), await loadPlugin("./rules/box.json", root)];
  return createGuard({ plugins, cwd: root, ...options }).decide({ name, input })?.rule;
}
const bash = (command) => ruleOf("Bash", { command });
const write = (file_path) => ruleOf("Write", { file_path, content: "" });

describe("a path is judged as its host opens it", () => {
  const edit = { old_string: "a", new_string: "b" };
  test.each([
    ["gemini-cli", "read_file", { file_path: "@secrets/conf.txt" }, "secrets"],
    ["gemini-cli", "write_file", { file_path: "@/secrets/b", content: "" }, "secrets"],
    ["gemini-cli", "read_file", { file_path: "@my%20notes/a" }, "secrets"],
    ["gemini-cli", "read_file", { file_path: "src/%2e%2e/secrets/a" }, "secrets"],
    ["gemini-cli", "read_file", { file_path: "src/100%.ts" }, "src"],
    ["gemini-cli", "list_directory", { dir_path: "my%20notes" }, "secrets"],
    ["gemini-cli", "replace", { file_path: "conf.txt", ...edit }, "secrets"],
    ["gemini-cli", "replace", { file_path: "policy.json", ...edit }, "guard-itself"],
    ["gemini-cli", "replace", { file_path: "conf.txt", ...edit, old_string: "" }, undefined],
    ["gemini-cli", "replace", { file_path: "same.txt", ...edit }, undefined],
    ["gemini-cli", "read_file", { file_path: "conf.txt" }, undefined],
    ["pi", "read", { path: "@secrets/a" }, "secrets"],
    ["pi", "read", { path: "@~/.ssh/id" }, "secrets"],
    ["pi", "read", { path: "my\u00a0notes/a" }, "secrets"],
    ["pi", "read", { path: "it's.txt" }, "secrets"],
    ["pi", "read", { path: `file://${root}/secrets/a` }, "secrets"],
    ["opencode", "read", { filePath: "@secrets/a" }, undefined],
    ["codex", "exec_command", { cmd: "cat conf.txt", workdir: "secrets" }, "secrets"],
    ["codex", "exec_command", { cmd: "cat secrets/conf.txt", workdir: outside }, "commands"],
  ])("%s %s %j: %s", async (host, name, input, rule) => {
    expect(await ruleOf(name, input, { host })).toBe(rule);
  });

  test("Codex's hook takes the root from its own folder, and so does a replay of its log", () => {
    const policy = join(scratch({ "policy.json": POLICY }), "policy.json");
    const log = join(scratch(), "log.jsonl");
    const tool_input = { command: `cat ${root}/secrets/conf.txt` };
    const event = {
      hook_event_name: "PreToolUse",
      turn_id: "t",
      tool_use_id: "1",
      tool_name: "Bash",
      tool_input,
      cwd: outside,
    };
    const hook = toolpact(["hook", "--policy", policy, "--log", log], { cwd: root, input: JSON.stringify(event) });
    expect(hook.json[0].hookSpecificOutput.permissionDecision).toBe("deny");
    expect(toolpact(["decide", "--policy", policy, "--json", log]).json[0].decision.rule).toBe("secrets");
  });
});

test("a step that is no regular expression is refused with its place", () => {
  const tools = [{ claude: "Bash", host: "sh" }];
  const paths = { steps: [{ replace: "(", with: "" }] };
  const plugins = [{ apiVersion: 1, kind: "mapping", name: "box", host: "box", tools, paths }];
  expect(() => createGuard({ plugins, host: "box" })).toThrow("/paths/steps/0/replace");
});

describe("symbolic links", () => {
  test("a link that is made while a guard lives is seen by the next call", () => {
    const cwd = realpathSync(scratch({ "secrets/a": "" }));
    const guard = createGuard({ plugins: [POLICY], cwd });
    const call = { name: "Bash", input: { command: "cat late/a" } };
    expect(guard.decide(call)?.rule).toBe("commands");
    symlinkSync("secrets", join(cwd, "late"));
    expect(guard.decide(call)?.rule).toBe("secrets");
  });

  test.each([
    ["src/key", "secrets"],
    ["src/vault/new/b", "secrets"],
    ["src/dangling", "secrets"],
    ["src/dangling/a/b", "secrets"],
    ["secrets/link", "secrets"],
    ["src/out/a.txt", undefined],
    ["src/b", "src"],
    ["src/loop", "src"],
  ])("a write of %s: %s", async (path, rule) => expect(await write(path)).toBe(rule));

  test.each([
    ["cat src/key", "secrets"],
    ["cat src/vault/*", "secrets"],
    ["cd src/vault && cat conf.txt", "secrets"],
    ["cat src/a.ts > src/out/a.txt", undefined],
    ["touch src/out/b", undefined],
    ["cat src/b", "commands"],
  ])("%s: %s", async (command, rule) => expect(await bash(command)).toBe(rule));

  test("a project that is behind a link keeps its rules", async () => {
    const options = { cwd: join(outside, "project") };
    expect(await ruleOf("Read", { file_path: "src/a.ts" }, options)).toBe("src");
    expect(await ruleOf("Read", { file_path: "src/key" }, options)).toBe("secrets");
    expect(await ruleOf("Read", { file_path: join(root, "secrets/conf.txt") }, options)).toBe("secrets");
  });
});

describe("the guard guards itself", () => {
  test.each([
    "rules/policy.json",
    "rules/box.json",
    "src/p",
    ".claude/settings.local.json",
    "~/.codex/config.toml",
    ".gemini/settings.json",
    "opencode.json",
    "~/.pi/agent/extensions/a.ts",
    "~/.config/toolpact/a.json",
    "node_modules/toolpact/dist/index.js",
  ])("a write of %s is an ask, and a read is free", async (file_path) => {
    expect(await write(file_path)).toBe("guard-itself");
    expect(await ruleOf("Read", { file_path })).not.toBe("guard-itself");
  });

  test.each([
    "echo {} > rules/policy.json",
    "cd rules && sed -i s/deny/allow/ policy.json",
    "cp /tmp/policy.json rules/",
    "mv rules/policy.json /tmp",
    "mv .claude off",
    "rm -rf rules",
    "rm rules/*",
    "chmod 000 .claude",
    "git rm rules/policy.json",
    "git checkout HEAD~1 -- rules/policy.json",
    "perl -pi -e s/a/b/ rules/policy.json",
    "apply_patch <<'E'\n*** Begin Patch\n*** Delete File: rules/policy.json\n*** End Patch\nE",
    "toolpact install",
    "npx -y toolpact@latest install codex",
    "./node_modules/.bin/toolpact install",
    "node node_modules/toolpact/dist/cli/bin.js install",
    "npm rm -g toolpact",
  ])("%s is an ask", async (command) => expect(await bash(command)).toBe("guard-itself"));

  test.each([
    "cat rules/policy.json",
    "cp rules/policy.json /tmp/a.json",
    "git add rules/policy.json",
    "git diff rules/policy.json",
    "toolpact conform rules/policy.json",
    "toolpact install --help",
    "npm install toolpact",
    "echo toolpact install",
    "npx prettier --check rules/*",
    "git add rules/*.json",
    "mkdir -p .claude",
    "mv notes.md .claude",
    "echo a > .claude/notes.md",
    "rm -rf node_modules build *.json",
    "chmod -R u+w .",
  ])("%s is not", async (command) => expect(await bash(command)).not.toBe("guard-itself"));

  test("a tool that is not known may read, and no more", async () => {
    expect(await ruleOf("mcp__fs__write_file", { path: "rules/policy.json" })).toBe("guard-itself");
    expect(await ruleOf("mcp__fs__read_file", { path: "rules/policy.json" })).toBeUndefined();
  });

  test("with no policy, nothing is stopped", () => {
    expect(createGuard({ cwd: root }).decide({ name: "Bash", input: { command: "rm -r .claude" } })).toBeUndefined();
  });

  test("the running copy and the folders that variables name are guarded", () => {
    const env = { CODEX_HOME: "/srv/codex", XDG_CONFIG_HOME: "/srv/config" };
    const paths = [join(ROOT, "dist/cli/bin.js"), "/srv/codex/hooks.json", "/srv/config/toolpact/a", "/srv/codex/a"];
    const input = paths.map((file_path) => JSON.stringify({ tool_name: "Write", input: { file_path } })).join("\n");
    const { json } = toolpact(["decide", "--policy", "guardrails"], { env, input, cwd: root });
    expect(json.map((decision) => decision?.rule)).toEqual([...Array(3).fill("guard-itself"), undefined]);
  });
});
