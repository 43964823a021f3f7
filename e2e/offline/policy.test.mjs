import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EXAMPLES } from "../support/doc-examples.mjs";
import { claude, CLAUDE, environment, pi, run } from "../support/programs.mjs";
import { BIN, jsonLines, parseLines, ROOT, scratch, toolpact } from "../support/project.mjs";
import { resultsIn, scriptedApi, textOf, use } from "../support/scripted-api.mjs";

const POLICY = join(ROOT, "examples/policy.json");
const HIDDEN = "npm test && (cd . && rm keep.txt)";
const project = () => scratch({ "keep.txt": "x", "package.json": { scripts: { test: "touch tested" } } });

test("the hook stops a hidden command, runs an allowed one unasked, and leaves a log with both", async () => {
  const cwd = project();
  const log = join(scratch(), "hooks.jsonl");
  // The settings of the docs, with this checkout's paths.
  const pasted = EXAMPLES.find(({ page }) => page === "hook.md").code;
  const settings = pasted
    .replaceAll("toolpact hook", `node ${BIN} hook`)
    .replace(/--policy \S+/, `--policy ${POLICY}`)
    .replaceAll("~/.claude/toolpact.jsonl", log);
  const script = [[use("hidden", "Bash", { command: HIDDEN })], [use("allowed", "Bash", { command: "npm test" })]];
  const api = await scriptedApi(script);
  await claude(api, cwd, ["--settings", settings]);
  assert.match(textOf(resultsIn(api.requests[1]).hidden), /Move files to the trash/);
  assert.deepEqual(
    ["keep.txt", "tested"].map((file) => existsSync(join(cwd, file))),
    [true, true],
  );
  assert.deepEqual(
    toolpact(["pairs", log, "--json"]).json.map((pair) => [pair.tool_use_id, pair.status, pair.closed_by]),
    [
      ["hidden", "in_progress", "PostToolBatch"],
      ["allowed", "success", null],
    ],
  );

  // Without the hook, the CLI would have asked.
  const bare = project();
  await claude(await scriptedApi(script.slice(1)), bare, []);
  assert.equal(existsSync(join(bare, "tested")), false);
});

test("the same policy file stops the same command through the bridge, under both names", async () => {
  const cwd = project();
  const calls = [
    use("alias", "Bash", { command: HIDDEN }),
    use("direct", "mcp__pi__bash", { command: HIDDEN }),
    use("push", "Bash", { command: "git push" }),
    use("allowed", "Bash", { command: "npm test" }),
  ];
  const api = await scriptedApi([calls]);
  await pi("0.73.1", ["-p", "go"], { cwd, env: environment(api, { TOOLPACT_POLICY: POLICY }) });
  const { alias, direct, push } = resultsIn(api.requests[1]);
  for (const result of [alias, direct])
    assert.deepEqual([textOf(result), result.is_error], ["Move files to the trash instead.", true]);
  assert.match(textOf(push), /nobody can be asked/);
  assert.deepEqual(
    ["keep.txt", "tested"].map((file) => existsSync(join(cwd, file))),
    [true, true],
  );
});

test("ask goes to pi's prompt where there is one", async () => {
  const cwd = scratch();
  const api = await scriptedApi([
    ["yes", "no"].map((answer) => use(answer, "Bash", { command: `touch ${answer}; git push` })),
  ]);
  const asked = [];
  const onLine = ({ type, method, id, message }, stdin) => {
    if (type === "agent_end") stdin.end();
    if (type !== "extension_ui_request" || method !== "confirm") return;
    asked.push(message);
    stdin.write(jsonLines([{ type: "extension_ui_response", id, confirmed: message.includes("touch yes") }]));
  };
  await pi("0.73.1", ["--mode", "rpc"], {
    cwd,
    env: environment(api, { TOOLPACT_POLICY: POLICY }),
    input: jsonLines([{ type: "prompt", message: "go" }]),
    onLine,
  });
  assert.deepEqual(
    asked.map((message) => message.endsWith("A push is seen by others.")),
    [true, true],
  );
  assert.deepEqual(
    ["yes", "no"].map((file) => existsSync(join(cwd, file))),
    [true, false],
  );
});

const PERMISSIONS = {
  allow: [
    "Bash(touch *)",
    "Bash(git *)",
    "Bash(echo *)",
    "Bash(cat *)",
    "Bash(ls *)",
    "Bash(cd *)",
    "Bash(mkdir:*)",
    "Bash(find *)",
    "Bash(rm *)",
    "Bash(true)",
    "Bash(tee *)",
    "Bash(cp *)",
    "Bash(grep *)",
    "Read(./**)",
    "Edit(src/**)",
    "Edit(/docs/**)",
    "Agent",
  ],
  ask: ["Bash(git push *)", "Bash(git * --force)", "Bash(run_in_background:true)", "Read(private/**)", "Edit(*.lock)"],
  deny: [
    "Bash(rm -rf *)",
    "Bash(chmod:*)",
    "Read(.env)",
    "Read(secrets/**)",
    "Read(*.pem)",
    "Read(!public.pem)",
    "Edit(src/generated/**)",
    "Agent(Explore)",
  ],
};
const FILES = [
  ".env",
  "api/.env",
  ".envrc",
  "a.txt",
  "secrets/key",
  "pkg/secrets/key",
  "private/notes",
  "server.pem",
  "public.pem",
  "src/a.ts",
  "build/x",
];
const COMMANDS = [
  ...[
    "touch new",
    "touch a b && echo done",
    "mkdir -p x/y",
    "true",
    "git --version",
    "ls | cat",
    "rm a.txt",
    "uname -a",
    "sleep 0",
    "touchx",
  ],
  ...[
    "git push",
    "git push origin main",
    "git status && git push",
    "git -C . push",
    "git reset --force",
    "echo $(git push)",
  ],
  ...[
    "rm -rf build",
    "ls; rm -rf build",
    "(rm -rf build)",
    "echo `rm -rf build`",
    "for d in build; do rm -rf $d; done",
    "timeout 5 rm -rf build",
    "A=1 rm -rf build",
    "sh -c 'rm -rf build'",
    "ls | xargs rm -rf",
    "chmod +x a.txt",
    "nohup chmod +x a.txt",
  ],
  ...[
    "cat .env",
    "cat api/.env",
    "cd api && cat .env",
    "cat < .env",
    "cat .envrc",
    "grep x .env",
    "grep -r x secrets",
    "ls secrets",
    "find secrets",
    "cp .env copy",
    "cat private/notes",
    "git diff .env",
    "grep -r x .",
    "cat *",
    "ls .",
    "cp -r secrets copy",
    "cp -r pkg copy",
    "rm secrets/key",
    "rm -r src",
    "touch .env",
  ],
  ...[
    "echo x > src/b.ts",
    "echo x > src/generated/b.ts",
    "echo x | tee src/a.lock",
    "echo x > other.txt",
    "touch src/generated/c.ts",
    "mkdir -p src/generated/d",
    "echo x 2>/dev/null",
    "NODE_ENV=test touch new",
    "find . -name x -delete",
  ],
];
const callsIn = (cwd) => [
  ...COMMANDS.map((command) => ["Bash", { command }]),
  ["Bash", { command: "touch new", run_in_background: true }],
  ...[...FILES.slice(0, 9), "src/../.env"].map((file) => ["Read", { file_path: `${cwd}/${file}` }]),
  ...["src/new.ts", "docs/new.md", "src/generated/new.ts", "src/new.lock", "new.txt", "src/.env"].map((file) => [
    "Write",
    { file_path: `${cwd}/${file}`, content: "x" },
  ]),
  ...["secrets", "src", "private"].map((path) => ["Grep", { pattern: "x", path }]),
  ["Glob", { pattern: "*", path: "secrets" }],
  ["Agent", { description: "d", prompt: "p", subagent_type: "Explore" }],
];

/** What the real CLI does with one call: `ran`, `deny` or `ask` by a rule, or `default` where it asks for want of one. */
async function realVerdict(index) {
  const cwd = scratch({
    ...Object.fromEntries(FILES.map((file) => [file, "x\n"])),
    "settings.json": { permissions: PERMISSIONS },
  });
  const [name, input] = callsIn(cwd)[index];
  const api = await scriptedApi([[use("call", name, input)]]);
  let asked;
  const onLine = ({ type, request, request_id }, stdin) => {
    if (type === "result") stdin.end();
    if (type !== "control_request") return;
    asked =
      request.matched_ask_rule || request.decision_reason_type === "rule" || JSON.stringify(request).includes('"ask"')
        ? "ask"
        : "default";
    stdin.write(
      jsonLines([
        {
          type: "control_response",
          response: { subtype: "success", request_id, response: { behavior: "deny", message: "no" } },
        },
      ]),
    );
  };
  const args = [
    "-p",
    "--verbose",
    "--input-format",
    "stream-json",
    "--output-format",
    "stream-json",
    "--permission-prompt-tool",
    "stdio",
    "--permission-mode",
    "default",
    "--tools",
    "Bash,Read,Write,Grep,Glob,Agent",
    "--settings",
    "settings.json",
  ];
  const { stdout } = await run(CLAUDE["2.1.358"], args, {
    cwd,
    env: environment(api),
    input: jsonLines([{ type: "user", message: { role: "user", content: "go" } }]),
    onLine,
  });
  const denied =
    parseLines(stdout).some((line) => line.permission_denials?.length > 0) ||
    /denied|deny/i.test(textOf(resultsIn(api.requests.at(-1)).call));
  const ours = toolpact(["decide", "--policy", "settings.json"], {
    cwd,
    input: jsonLines([{ tool_name: name, input }]),
  }).json[0];
  return {
    call: `${name} ${JSON.stringify(input).replaceAll(cwd, "")}`,
    real: asked ?? (denied ? "deny" : "ran"),
    ours: ours?.behavior ?? "none",
  };
}

test("under the same settings, toolpact never allows what the real CLI stops or asks about", async (t) => {
  const verdicts = [];
  for (const index of callsIn("").keys()) verdicts.push(await realVerdict(index));
  for (const { call, real, ours } of verdicts)
    if ({ ran: "allow", default: "none" }[real] !== ours && real !== ours)
      t.diagnostic(`${call}: the CLI ${real}, toolpact ${ours}`);
  assert.deepEqual(
    verdicts.filter(({ real, ours }) => ours === "allow" && /deny|ask/.test(real)),
    [],
  );
  const docs = readFileSync(join(ROOT, "docs/claude-settings.md"), "utf8");
  const rows = Object.entries({
    ran: "Ran it",
    default: "Asked, for want of a rule",
    ask: "Asked, by a rule",
    deny: "Denied it",
  }).map(([real, label]) => {
    const counts = ["allow", "none", "ask", "deny"].map(
      (ours) => verdicts.filter((one) => one.real === real && one.ours === ours).length,
    );
    return `| ${label} | ${counts.join(" | ")} |`;
  });
  assert.ok(
    docs.includes(rows.join("\n")) && docs.includes(`${verdicts.length} calls`),
    `docs/claude-settings.md should have ${verdicts.length} calls:\n${rows.join("\n")}`,
  );
});
