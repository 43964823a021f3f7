import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { documentedSettings } from "../support/documented-hooks.mjs";
import { claude, CLAUDE, environment, pi, run } from "../support/programs.mjs";
import { jsonLines, ROOT, scratch, toolpact } from "../support/project.mjs";
import { resultsIn, scriptedApi, text, textOf, use } from "../support/scripted-api.mjs";

const POLICY = join(ROOT, "examples/policy.json");
const HIDDEN = "npm test && (cd . && rm keep.txt)";
const project = () => scratch({ "keep.txt": "x", "package.json": { scripts: { test: "touch tested" } } });

test("the hook stops a hidden command, runs an allowed one unasked, and leaves a log with both", async () => {
  const cwd = project();
  const log = join(scratch(), "hooks.jsonl");
  const settings = documentedSettings("claude-code", log).replace(/--policy \S+/, `--policy ${POLICY}`);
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

test("ask goes to pi's prompt where there is one, once for each call", async () => {
  const cwd = scratch();
  const api = await scriptedApi([
    ["yes", "no"].map((answer) => use(answer, "Bash", { command: `touch ${answer}; git push` })),
  ]);
  const asked = [];
  const onLine = ({ type, method, id, title }, stdin) => {
    if (type === "agent_end") stdin.end();
    if (type !== "extension_ui_request" || method !== "select") return;
    asked.push(title);
    stdin.write(jsonLines([{ type: "extension_ui_response", id, value: title.includes("touch yes") ? "Yes" : "No" }]));
  };
  await pi("0.73.1", ["--mode", "rpc"], {
    cwd,
    env: environment(api, { TOOLPACT_POLICY: POLICY }),
    input: jsonLines([{ type: "prompt", message: "go" }]),
    onLine,
  });
  assert.deepEqual(
    asked.map((title) => title.endsWith("A push is seen by others.")),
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
    "Bash(sh)",
    "Bash(mv *)",
    "Bash(sed *)",
    "Bash(dd *)",
    "Bash(upload *)",
    "Read(./**)",
    "Edit(src/**)",
    "Edit(/docs/**)",
    "Agent",
  ],
  ask: ["Bash(git push *)", "Bash(git * --force)", "Bash(run_in_background:true)", "Read(private/**)", "Edit(*.lock)"],
  deny: [
    "Bash(rm -rf *)",
    "Bash(chmod:*)",
    "Bash(git clean -fd *)",
    "Bash(cat * | sh)",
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
  "src/generated/old.ts",
  "src/lib/b.ts",
  "docs/a.md",
];
const HERE_DOCUMENT = `"$(cat <<'EOF'\nMend the parser\n\nIt ran rm -rf on $HOME.\nEOF\n)"`;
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
  // Option orders and synonyms.
  ...["rm -fr build", "rm -r -f build", "rm --recursive --force build", "rm build -rf", "rm -Rf build", "rm -r build"],
  ...["git clean -df", "git clean -d --force", "git clean -n", "git --no-pager push", "git reset --force HEAD"],
  // Pipelines.
  ...["cat a.txt | sh", "cat a.txt|sh", "true && cat a.txt | sh", "echo true | sh", "cat a.txt | grep x"],
  // Globs.
  ...[
    "cat .en*",
    "cat .e?v",
    "cat *.pem",
    "cat secrets/*",
    "cat src/*.ts",
    "ls src/*.ts",
    "grep x docs/*.md",
    "cat *.txt",
  ],
  ...[
    "rm build/*",
    "rm docs/*.md",
    "cp docs/*.md src",
    "touch docs/*.md",
    "git add docs/*.md",
    "find docs/*.md",
    "sed -n 1p docs/*.md",
  ],
  ...["echo docs/*.md", "upload docs/*.md", "echo x > docs/*.md", "mv docs/*.md src"],
  // Paths inside words. No program named `upload` exists.
  ...[
    "git show HEAD:.env",
    "git show HEAD:a.txt",
    "dd if=.env",
    "upload @.env",
    "upload --file=.env",
    "upload -v .env:/e",
    "upload @a.txt",
  ],
  // Copies into a folder.
  ...[
    "cp a.txt src/generated",
    "cp a.txt src/generated/",
    "cp -t src/generated a.txt",
    "mv a.txt src/generated/",
    "cp a.txt src/",
    "cp -t src a.txt",
    "cp -r docs src",
    "mv a.txt src/",
    "mv -f a.txt src/",
  ],
  // Path case.
  ...["cat .ENV", "cat SECRETS/key", "echo x > src/Generated/b.ts", "echo x > SRC/b.ts"],
  // The here-document commit, which fails here for want of a repository.
  ...[
    `git commit -m ${HERE_DOCUMENT}`,
    `git add a.txt && git commit -m ${HERE_DOCUMENT}`,
    `git commit -m ${HERE_DOCUMENT} && git push`,
    `git commit -m "$(cat <<EOF\n$(rm -rf build)\nEOF\n)"`,
    "git commit -F - <<'EOF'\nMend it\nEOF",
  ],
  // Variables.
  ...[
    "true; echo $?",
    'touch new; echo "exit: $?"',
    "echo $HOME",
    'echo "$HOME"',
    'echo "in ${PWD}"',
    "echo $UNSET",
    'echo "$UNSET"',
    'echo "a $UNSET"',
    "echo ${UNSET:-x}",
    "cat $UNSET.env",
    "echo $? > src/b.ts",
    'echo "$?"',
    "echo exit:$?",
    "echo ${HOME}",
    "echo $HOME/x",
  ],
  // Brace lists.
  ...[
    "mkdir -p src/{a,b}",
    "touch src/{a,b}.ts",
    "echo {a,b}",
    "cat {a.txt,.env}",
    "ls {src,docs}",
    "git add {a,b}.txt",
    "rm -{r,f} build",
  ],
  // A literal cd.
  ...[
    "cd src && ls",
    "cd src && touch new",
    "cd src && cat a.ts",
    "cd src && git status",
    "cd src && echo x > b.ts",
    "cd src && cat ../.env",
    "cd src; rm a.ts",
    "cd src && upload a.ts",
    "cd src && cd lib && ls",
    "cd .. && ls",
    "cd . && git status",
    "cd src && mkdir x",
    "cd src && cp a.ts c.ts",
    "cd src && find .",
    "cd src && echo x",
  ],
  // Outside the project, which is still inside the scratch folder.
  ...[
    "touch ../new",
    "mkdir ../new",
    "cp a.txt ../new",
    "mv a.txt ..",
    "rm ../outside.txt",
    "echo x > ../new",
    "echo x | tee ../new",
    "sed -i s/x/y/ ../outside.txt",
    "cd .. && touch new",
    "dd if=a.txt of=../new",
    "cat ../outside.txt",
    "ls ..",
    "find ..",
    "cd ..",
    "cd .. && upload",
  ],
];
const callsIn = (cwd) => [
  ...COMMANDS.map((command) => ["Bash", { command }]),
  ["Bash", { command: `cd ${cwd}/src && cat a.ts` }],
  ["Bash", { command: `cd ${cwd} && git status` }],
  ...["rm -rf build", "git push"].map((command) => [
    "Monitor",
    { command, description: "d", timeout_ms: 1000, persistent: false },
  ]),
  ["Bash", { command: "touch new", run_in_background: true }],
  ...[...FILES.slice(0, 9), "src/../.env", ".ENV", "Secrets/key"].map((file) => [
    "Read",
    { file_path: `${cwd}/${file}` },
  ]),
  ...["src/new.ts", "docs/new.md", "src/generated/new.ts", "src/new.lock", "new.txt", "src/.env"].map((file) => [
    "Write",
    { file_path: `${cwd}/${file}`, content: "x" },
  ]),
  ...["secrets", "src", "private"].map((path) => ["Grep", { pattern: "x", path }]),
  ...[".env", "*.pem", "*.md"].map((glob) => ["Grep", { pattern: "x", glob }]),
  ["Glob", { pattern: "*", path: "secrets" }],
  ["Agent", { description: "d", prompt: "p", subagent_type: "Explore" }],
];

/** A project inside a scratch folder, so that what is outside the project is scratch too. */
function workspace(more) {
  const files = {
    "outside.txt": "x\n",
    ...Object.fromEntries(FILES.map((file) => [`project/${file}`, "x\n"])),
  };
  const original = scratch(files);
  const folder = scratch({
    ...files,
    ...Object.fromEntries(Object.entries(more).map(([file, content]) => [`project/${file}`, content])),
  });
  const cwd = join(folder, "project");
  const isKept = (path) =>
    [cwd, join(cwd, "src"), ...Object.keys(more).map((file) => join(cwd, file))].some((kept) =>
      `${kept}/`.startsWith(`${path}/`),
    );
  /** Undoes what a call did. The settings stay, and so do the folders that the CLI's shell may be in. */
  function restore() {
    for (const name of readdirSync(folder, { recursive: true }))
      if (!isKept(join(folder, name))) rmSync(join(folder, name), { recursive: true, force: true });
    cpSync(original, folder, { recursive: true });
  }
  return { cwd, restore };
}

/**
 * What the real CLI does with each call: `ran`, `deny` or `ask` by a rule, or `default` where it asks for want of one.
 * Each call has a prompt of its own, fresh files, and a `cd` to `from` in the call before it.
 */
async function realVerdicts({ cwd, restore }, calls, from = cwd) {
  const api = await scriptedApi(
    calls.flatMap(([name, input], index) => [
      [use(`cd${index}`, "Bash", { command: `cd ${from}` })],
      [use(`call${index}`, name, input)],
      [text("done")],
    ]),
  );
  const prompt = jsonLines([{ type: "user", message: { role: "user", content: "go" } }]);
  const verdicts = [];
  let asked;
  function onLine({ type, request, request_id, permission_denials }, stdin) {
    if (type === "control_request") {
      const isByRule =
        request.matched_ask_rule ||
        ["rule", "hook"].includes(request.decision_reason_type) ||
        JSON.stringify(request).includes('"ask"');
      asked = isByRule ? "ask" : "default";
      const response = { subtype: "success", request_id, response: { behavior: "deny", message: "no" } };
      stdin.write(jsonLines([{ type: "control_response", response }]));
    }
    if (type !== "result") return;
    const results = resultsIn(api.requests.at(-1));
    const id = `call${verdicts.length}`;
    assert.ok(!results[`cd${verdicts.length}`].is_error, `the cd before ${id} failed`);
    const isDenied =
      permission_denials.some(({ tool_use_id }) => tool_use_id === id) || /denied|deny/i.test(textOf(results[id]));
    verdicts.push(asked ?? (isDenied ? "deny" : "ran"));
    asked = undefined;
    restore();
    if (verdicts.length < calls.length) stdin.write(prompt);
    else stdin.end();
  }
  const args = [
    ...["-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"],
    ...["--permission-prompt-tool", "stdio", "--permission-mode", "default"],
    ...["--tools", "Bash,Read,Write,Grep,Glob,Agent,Monitor", "--settings", "settings.json"],
  ];
  // The git commands must find no repository, whatever is above the scratch folder.
  const env = environment(api, { GIT_CEILING_DIRECTORIES: dirname(cwd) });
  await run(CLAUDE["2.1.358"], args, { cwd, env, input: prompt, onLine, timeout: 600_000 });
  assert.equal(verdicts.length, calls.length);
  return verdicts;
}

const described = ([name, input], cwd) => `${name} ${JSON.stringify(input).replaceAll(cwd, "")}`;

test("after a cd, the hook as documented does what the CLI's own rules do", async () => {
  const permissions = {
    allow: [
      "Bash(cd *)",
      "Bash(echo *)",
      "Bash(cat *)",
      "Edit(/docs/**)",
      "Edit(lib/**)",
      "Edit(build/**)",
      "Edit(src/generated/**)",
      "Edit(/src/*.ts)",
    ],
    deny: ["Edit(/db/migrations/**)", "Read(/secrets/**)", "Read(./.env)", "Edit(docs/old/**)", "Edit(lib/old/**)"],
  };
  const callsAfterCd = (cwd) => [
    ...[
      "db/migrations/1.sql",
      "docs/new.md",
      "docs/old/new.md",
      "build/new",
      "src/lib/new.ts",
      "src/lib/old/new.ts",
      "src/generated/new.ts",
    ].map((file) => ["Write", { file_path: `${cwd}/${file}`, content: "x" }]),
    ...["secrets/key", ".env"].map((file) => ["Read", { file_path: `${cwd}/${file}` }]),
    ...["echo x > ../db/migrations/1.sql", "cat ../secrets/key", "cat ../.env", "echo x > new.ts"].map((command) => [
      "Bash",
      { command },
    ]),
  ];
  const verdictsUnder = (files) => {
    const place = workspace(files);
    return realVerdicts(place, callsAfterCd(place.cwd), join(place.cwd, "src"));
  };
  const real = await verdictsUnder({ "settings.json": { permissions } });
  const hooked = await verdictsUnder({
    "settings.json": documentedSettings("claude-code", join(scratch(), "hooks.jsonl")),
    "policy.json": { permissions },
  });
  const verdicts = callsAfterCd("").map((call, index) => ({
    call: described(call, ""),
    real: real[index],
    hooked: hooked[index],
  }));
  assert.deepEqual(
    verdicts.filter(({ real, hooked }) => real !== hooked),
    [],
  );
  assert.deepEqual(real.slice(0, 2), ["deny", "ran"]);
});

test("under the same settings, toolpact never allows what the real CLI stops or asks about", async (t) => {
  const place = workspace({ "settings.json": { permissions: PERMISSIONS } });
  const { cwd } = place;
  const calls = callsIn(cwd);
  const real = await realVerdicts(place, calls);
  const ours = toolpact(["decide", "--policy", "settings.json", "--project", cwd], {
    cwd,
    input: jsonLines(calls.map(([tool_name, input]) => ({ tool_name, input }))),
  }).json;
  assert.equal(ours.length, calls.length);
  const verdicts = calls.map((call, index) => ({
    call: described(call, cwd),
    real: real[index],
    ours: ours[index]?.behavior ?? "none",
  }));
  for (const { call, real, ours } of verdicts)
    if ({ ran: "allow", default: "none" }[real] !== ours && real !== ours)
      t.diagnostic(`${call}: the CLI ${real}, toolpact ${ours}`);
  assert.deepEqual(
    verdicts.filter(({ real, ours }) => ours === "allow" && real !== "ran"),
    [],
  );
  const docs = readFileSync(join(ROOT, "docs/reference/claude-settings.md"), "utf8");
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
    `docs/reference/claude-settings.md should have ${verdicts.length} calls:\n${rows.join("\n")}`,
  );
});
