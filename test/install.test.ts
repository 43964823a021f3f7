import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { BIN, ROOT, scratch, toolpact } from "./run-cli";

const denying = (rule) => ({ apiVersion: 1, kind: "policy", name: "p", rules: [{ decision: "deny", ...rule }] });
const read = (file) => fs.readFileSync(file, "utf8");
const SETTINGS = '\ufeff{\r\n  // mine\r\n  "model": "m"\r\n}\r\n';

function put(file, content, mode) {
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content), { mode });
}

/** A home and two repositories, all with odd names, and a PATH that has only stand-ins for two agents. */
function machine({ claude = "2.1.358" } = {}) {
  const root = fs.realpathSync(scratch());
  const home = join(root, 'Pat\'s "$HOME" `id`');
  const [a, b] = ["a*[x]\n$(id)", "a*[x]\n$(id) b"].map((name) => join(home, name));
  for (const folder of [a, b]) for (const name of [".git/HEAD", "sub/file"]) put(join(folder, name), "");
  put(join(home, "rm.json"), denying({ id: "rm", command: "rm *" }));
  put(join(home, "curl.json"), denying({ id: "curl", command: "curl *" }));
  put(join(root, "bin/claude"), `#!/bin/sh\necho '${claude} (Claude Code)'`, 0o755);
  put(join(root, "bin/codex"), `#!/bin/sh\nexec '${process.execPath}' '${ROOT}/test/fake-codex.js'`, 0o755);
  const env = { HOME: home, PATH: join(root, "bin") };
  const settings = join(home, ".claude/settings.json");
  const commandOf = (event) => /"command": (".*")/.exec(read(settings).split(`"${event}"`)[1])[1];
  const eventOf = (input, cwd, event = "PreToolUse") =>
    JSON.stringify({ hook_event_name: event, tool_name: input.command ? "Bash" : "Read", tool_input: input, cwd });

  /** Runs the installed hook as Claude Code would, for a session that began in a folder. */
  function hook(session, input, { event = "PreToolUse", cwd = session } = {}) {
    const options = { cwd, env: { ...env, CLAUDE_PROJECT_DIR: session }, input: eventOf(input, cwd, event) };
    const { status, stdout, stderr, error } = spawnSync("/bin/sh", ["-c", JSON.parse(commandOf(event))], options);
    expect(error).toBeUndefined();
    return { status, output: `${stdout}${stderr}` };
  }

  return {
    ...{ root, home, a, b, env, settings, hook, commandOf, eventOf },
    rm: join(home, "rm.json"),
    curl: join(home, "curl.json"),
    install: (cwd, ...args) => toolpact(["install", ...args], { cwd, env }),
    stopped: (session) => ["rm", "curl"].filter((name) => hook(session, { command: `${name} x` }).output !== ""),
    snapshot: () =>
      fs
        .readdirSync(home, { recursive: true })
        .sort()
        .map((name) => [name, fs.statSync(join(home, name)).isFile() && read(join(home, name))]),
  };
}

const posixTest = process.platform === "win32" ? test.skip : test;

posixTest("one install guards the repository around it, twice changes nothing, and --remove undoes all", () => {
  const { home, a, b, rm, settings, install, stopped, snapshot, hook } = machine();
  put(join(home, "dotfiles/claude.json"), SETTINGS, 0o640);
  fs.mkdirSync(dirname(settings));
  fs.symlinkSync("../dotfiles/claude.json", settings);
  fs.symlinkSync(join(a, "sub"), join(home, "link"));
  const before = snapshot();

  expect(install(a, "--policy", rm, "--dry-run").stdout).toMatch(/^\+ +"PreSkillShellCommand": \[$/m);
  expect(snapshot()).toEqual(before);

  const { json } = install(join(a, "sub"), "--policy", "../../rm.json", "--json");
  expect(json).toMatchObject([
    { agent: "claude-code", guarded: false, project: a, cause: expect.stringMatching(/not plain JSON/) },
    { agent: "codex", guarded: true, project: a },
  ]);
  expect([stopped(join(home, "link")), stopped(b)]).toEqual([["rm"], []]);
  expect(hook(a, { command: "rm x" }, { cwd: b }).output).toMatch(/"deny"/);
  expect(hook(b, { command: `rm ${"x".repeat(1e6)}` }, { cwd: a })).toEqual({ status: 0, output: "" });
  for (const command of ["npx toolpact install --remove", "echo > ~/.config/toolpact/projects.json"])
    expect(hook(a, { command }).output).toMatch(/"ask".*guard-itself/);
  expect([fs.lstatSync(settings).isSymbolicLink(), fs.statSync(settings).mode & 0o777]).toEqual([true, 0o640]);

  const installed = snapshot();
  expect(install(a, "--policy", rm).stdout).toMatch(/Nothing to change/);
  expect(snapshot()).toEqual(installed);
  expect(install(join(a, "sub"), "--remove").status).toBe(0);
  expect(snapshot()).toEqual(before);
});

posixTest("projects have their own policies, those around them hold too, and each is removed alone", () => {
  const { a, b, rm, curl, install, stopped } = machine();
  const inner = join(a, "sub");
  put(join(inner, ".git/HEAD"), "");
  install(a, "claude-code", "--policy", rm);
  install(inner, "claude-code", "--policy", curl);
  install(b, "codex", "--policy", curl);
  expect([a, inner, b].map(stopped)).toEqual([["rm"], ["rm", "curl"], []]);
  expect(install(inner, "claude-code", "--policy", rm).stdout).toMatch(/no longer using .*curl.json/);
  expect(stopped(inner)).toEqual(["rm"]);
  install(b, "claude-code", "--policy", curl, "--everywhere");
  install(a, "--remove");
  expect([a, inner].map(stopped)).toEqual([["curl"], ["rm", "curl"]]);
  install(inner, "--remove", "--everywhere");
  expect([a, inner].map(stopped)).toEqual([[], ["rm"]]);
});

posixTest("a policy that is kept elsewhere has its paths from the root that it was installed in", () => {
  const { home, install, hook } = machine();
  const project = join(home, "plain");
  put(join(project, "sub/file"), "");
  put(join(home, "keys.json"), denying({ path: "/keys/**" }));
  install(project, "claude-code", "--policy", "../keys.json");
  expect(hook(join(project, "sub"), { file_path: join(project, "keys/k") }).output).toMatch(/"deny"/);
});

posixTest.each(["node", "toolpact"])("with %s gone, only a guarded project's calls are blocked", (name) => {
  const { home, a, b, rm, install, hook } = machine();
  install(a, "claude-code", "--policy", rm, "--log", "calls.jsonl");
  const gate = join(home, ".config/toolpact/gate.sh");
  put(gate, read(gate).replace(new RegExp(`^${name}=`, "m"), "$&/gone"));
  const call = { command: "ls" };
  const silence = { status: 0, output: "" };
  expect(hook(a, call)).toEqual({ status: 2, output: expect.stringMatching(/is gone.*toolpact install.*delete/) });
  expect([hook(b, call), hook(a, call, { event: "PostToolUse" })]).toEqual([silence, silence]);
  fs.rmSync(join(home, ".config/toolpact/projects.json"));
  expect(hook(a, call)).toEqual(silence);
  install(a, "--remove");
  expect(read(join(home, ".claude/settings.json"))).not.toMatch(/toolpact/);
});

posixTest("a broken list blocks calls in a guarded project, and install does not write over it", () => {
  const { home, a, b, rm, install, hook } = machine();
  install(a, "claude-code", "--policy", rm);
  put(join(home, ".config/toolpact/projects.json"), { version: 2 });
  expect([a, b].map((folder) => hook(folder, { command: "ls" }).status)).toEqual([2, 0]);
  expect(install(a, "--policy", rm)).toMatchObject({ status: 2, stderr: expect.stringMatching(/version: must be 1/) });
});

posixTest.each([
  ["rm.json", "{", /rm.json/],
  ["rm.json", { permissions: { deny: ["mcp__db__drop(x)"] } }, /nothing was installed.*never matches/s],
  ["rm.json", denying({ id: "typo", tool: "Bsh" }), /nothing was installed.*"typo".*Bsh/s],
  [".codex/config.toml", "model = m\n", /config.toml:1:\d+: not TOML/],
  [".codex/hooks.json", "{,}", /hooks.json:1:2: not JSON/],
])("a fault in %s is refused before any file is written", (name, content, message) => {
  const { home, a, rm, install, snapshot } = machine();
  put(join(home, name), content);
  const before = snapshot();
  expect(install(a, "--policy", rm)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(snapshot()).toEqual(before);
});

posixTest("an older Claude Code gets no event that would make it skip its settings", () => {
  const { a, rm, settings, install } = machine({ claude: "2.1.63" });
  expect(install(a, "claude-code", "--policy", rm, "--log", "l").stdout).toMatch(/PreSkillShellCommand has no hook/);
  const events = Object.keys(JSON.parse(read(settings)).hooks).sort();
  expect(events).toEqual(["PostToolUse", "PostToolUseFailure", "PreToolUse", "SessionEnd"]);
});

posixTest("Codex trusts only toolpact's hooks, and the user's keep their trust when they move up", () => {
  const { home, a, rm, install } = machine();
  const [hooks, config] = ["hooks.json", "config.toml"].map((name) => join(home, ".codex", name));
  const entry = (command) => ({ hooks: [{ command }] });
  const header = (index) => `[hooks.state.${JSON.stringify(`${hooks}:pre_tool_use:${index}:0`)}]`;
  put(hooks, { hooks: { PreToolUse: [entry("untrusted")] } });
  put(config, "# mine\n");
  install(a, "codex", "--policy", rm);
  expect(read(config).match(/^\[.*/gm)).toEqual([header(1)]);

  put(hooks, { hooks: { PreToolUse: [...JSON.parse(read(hooks)).hooks.PreToolUse, entry("later")] } });
  fs.appendFileSync(config, `\n${header(2)}\ntrusted_hash = "later"\n`);
  install(a, "--remove");
  expect(read(config)).toBe(`# mine\n\n${header(1)}\ntrusted_hash = "later"\n`);
});

posixTest("a call is logged once beside a hook that was pasted by hand", async () => {
  const { a, rm, env, install, commandOf, eventOf } = machine();
  const log = join(a, "calls.jsonl");
  install(a, "claude-code", "--policy", rm, "--log", log);
  const hooks = [
    ["/bin/sh", ["-c", JSON.parse(commandOf("PreToolUse"))]],
    [process.execPath, [BIN, "hook", "--policy", rm, "--log", "calls.jsonl"]],
  ];
  for (const command of ["rm x", "ls"]) {
    const children = hooks.map(([file, args]) => spawn(file, args, { cwd: a, env }));
    for (const { stdin } of children) stdin.end(eventOf({ command }, a));
    await Promise.all(children.map((child) => once(child, "exit")));
  }
  expect(read(log).match(/"command":"[^"]*"/g)).toEqual(['"command":"rm x"', '"command":"ls"']);
  expect(fs.existsSync(`${log}.lock`)).toBe(false);
});

posixTest.each([
  ["installed", "pasted", "rm x", "deny"],
  ["pasted", "installed", "rm x", "deny"],
  ["installed", "pasted", "curl é", "deny"],
  ["pasted", "installed", "toolpact install; rm x", "deny"],
])(
  "after the %s hook, the %s one leaves one line for %s, with the stricter decision",
  (first, _, command, behavior) => {
    const { a, rm, curl, env, install, hook, eventOf } = machine();
    const log = join(a, "calls.jsonl");
    install(a, "claude-code", "--policy", rm, "--log", log);
    const turns = [
      () => hook(a, { command }),
      () => toolpact(["hook", "--policy", curl, "--log", log], { cwd: a, env, input: eventOf({ command }, a) }),
    ];
    hook(a, { command: "ls ü" });
    for (const turn of first === "installed" ? turns : turns.reverse()) turn();
    const events = read(log)
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(events.map((event) => [event.tool_input.command, event.toolpact_decision?.behavior])).toEqual([
      ["ls ü", undefined],
      [command, behavior],
    ]);
    expect(toolpact(["pairs", log, "--json"]).json).toHaveLength(2);
  },
);

posixTest("an agent that is not on the PATH keeps the hooks and the trust that it has, and gets no more", () => {
  const { root, home, a, b, rm, settings, install } = machine();
  const files = () => [settings, join(home, ".codex/config.toml")].map(read);
  const installIn = (folder) => install(folder, "claude-code", "codex", "--policy", rm, "--json").json;
  const [bin, away] = [join(root, "bin"), join(root, "away")];
  fs.renameSync(bin, away);
  expect(installIn(a)).toMatchObject([
    { guarded: true, notes: ['"claude" is not on the PATH.', expect.stringMatching(/^PreSkillShellCommand has no/)] },
    { guarded: false, fix: expect.stringMatching(/"codex" on the PATH/) },
  ]);
  expect(installIn(a)[1].guarded).toBe(false);

  fs.renameSync(away, bin);
  installIn(a);
  const wired = files();
  fs.renameSync(bin, away);
  expect(installIn(b)).toMatchObject([{ guarded: true }, { guarded: true }]);
  expect(files()).toEqual(wired);
});

posixTest("a project that was deleted can be removed, and a folder that two installs share goes with the last", () => {
  const { home, a, rm, install, snapshot } = machine();
  const before = snapshot();
  const gone = join(home, "gone");
  fs.mkdirSync(gone);
  install(a, "pi", "--policy", rm);
  install(gone, "pi", "opencode", "--policy", rm);
  fs.rmdirSync(gone);
  expect(install(a, "--remove").stdout).toMatch(/still listed in .*gone, which is gone/);
  expect(install(a, "--remove", "--json").json.map(({ project }) => project)).toEqual([gone, gone]);
  expect(snapshot()).toEqual(before);
});

posixTest("after the list was deleted, --remove frees the agents that are not on the PATH too", () => {
  const { home, a, rm, install } = machine();
  install(a, "pi", "--policy", rm);
  fs.rmSync(join(home, ".config/toolpact/projects.json"));
  expect(install(a, "--remove").stdout).toMatch(/^pi: no longer guarded/);
  const left = [".pi/agent/extensions", ".config/toolpact"].flatMap((folder) => fs.readdirSync(join(home, folder)));
  expect(left).toEqual([]);
});

posixTest("a plugin's agent is installed, says why it is not guarded, and is removed without --plugin", () => {
  const { home, a, rm, install, snapshot } = machine();
  const plugin = (kind) => `module.exports = { apiVersion: 1, name: "acme", agents: [{
    name: "acme", title: "Acme", program: "acme", folders: ["~/.acme"], settings: [],
    setup: {
      files: [{ kind: "${kind}", file: "more/guard.mjs", entryPoint: "toolpact", source: "export { loadIfGuarded };" }],
      obstacle: () => ({ cause: "It is shy.", fix: "Be kind." }),
    } }] };`;
  put(join(home, "acme.js"), plugin("module"));
  put(join(home, "wrong.js"), plugin("modul"));
  const before = snapshot();
  expect(install(a, "acme", "--policy", rm, "--plugin", "../wrong.js").stderr).toMatch("/setup/files/0/kind: must be");
  const { json } = install(a, "acme", "--policy", rm, "--plugin", "../acme.js", "--json");
  expect(json).toMatchObject([{ agent: "acme", guarded: false, cause: "It is shy.", fix: "Be kind." }]);
  install(a, "--remove");
  expect(snapshot()).toEqual(before);
});
