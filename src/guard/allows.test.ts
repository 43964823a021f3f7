import { createGuard } from "../core";

const pack = (...rules) => ({ apiVersion: 1, kind: "policy", name: rules[0].decision, rules });
const allow = (more) => ({ decision: "allow", ...more });
const deny = (path, more = {}) => ({ id: "secret", decision: "deny", path, ...more });
const guardOf = (plugins, options = {}) => createGuard({ plugins, cwd: "/p", ...options });
const bash = (command) => ({ name: "Bash", input: { command } });
const grep = (input = {}) => ({ name: "Grep", input: { pattern: "x", ...input } });
const isAllowed = (guard, call) => guard.decide(call)?.behavior === "allow";

test.each([
  ["*.ts", true],
  ["../src/a/*", true],
  ["../src-private/*", false],
  ["/p/src2/*", false],
  ["**/../src-private/*", false],
  ["{a,../src.old}/*", false],
])("an allow of src/** and the glob %s in it", (pattern, expected) => {
  const guard = guardOf([pack(allow({ path: "src/**" }))]);
  expect(isAllowed(guard, { name: "Glob", input: { pattern }, cwd: "/p/src" })).toBe(expected);
  expect(isAllowed(guard, grep({ path: "src", glob: pattern }))).toBe(expected);
});

test.each([
  ["git -C * status *", "git -C . status", true],
  ["git -C * status *", "CI=1 timeout 5 git -C 'my app' status -s", true],
  ["git -C * status *", "git -C . clean -fd status", false],
  ["git -C * status *", "git -C . clean -fd status x", false],
  ["git -C * status *", `git -C "'" clean "'" status`, false],
  ["git -C * status *", "git -C * status -s", false],
  ["git -C * status *", "PATH=x git -C . status", false],
  ["git -C /p/* log", "git -C /p/a log", true],
  ["git -C /p/* log", "git -C /q log", false],
  ["git -C /p/* log", "git -C /p/a rm log", false],
  ["git --git-dir=* log *", "git --git-dir=a log", true],
  ["git --git-dir=* log *", "git --git-dir=a rm log x", false],
  ["kubectl --context * -n * get *", "kubectl --context a -n b get pods", true],
  ["kubectl --context * -n * get *", "kubectl --context a -n b delete pod get x", false],
  ["git commit -m *", "git commit -m a b", true],
  ["grep -r * src", "grep -r -i x src", true],
  ["git log * main", "git log -5 --oneline main", true],
])("the allow %j and %j", (command, given, expected) => {
  expect(isAllowed(guardOf([pack(allow({ command }))]), bash(given))).toBe(expected);
});

describe.each([
  ["one file", (one, other) => [pack(one, other)]],
  ["two files", (one, other) => [pack(one), pack(other)]],
  ["two files, the other way round", (one, other) => [pack(other), pack(one)]],
])("an allow and a guarded file in %s", (_, packs) => {
  test.each([
    [{ command: "grep *" }, bash("grep -rn TOKEN ."), false],
    [{ command: "grep *" }, bash("grep -rn TOKEN a.ts"), true],
    [{ command: "git show *" }, bash("git show HEAD:.env"), false],
    [{ command: "cat *" }, bash("cat .*"), false],
    [{ command: "cat *" }, bash("cat a"), true],
    [{ command: "rg *" }, bash("rg -g '*' TOKEN"), false],
    [{ tool: "Bash" }, bash("grep -rn TOKEN ."), true],
    [{ tool: "Grep" }, grep(), true],
    [{ tool: "Grep" }, grep({ path: "/srv/other" }), false],
    [{ tool: "Grep" }, grep({ path: "../p2", glob: "*" }), false],
    [{ tool: "Grep" }, grep({ path: "/srv/other/a.ts" }), true],
    [{ path: "//srv/other/**" }, grep({ path: "/srv/other" }), true],
  ])("%j and %j", (rule, call, expected) => {
    const guard = guardOf(packs(allow(rule), deny(".env")));
    expect(isAllowed(guard, call)).toBe(expected);
    const explanation = guard.explain(call);
    expect(explanation.length === 0).toBe(expected);
    for (const sentence of explanation) expect(sentence).toContain('"secret"');
  });
});

test("an allow in code lapses at a file that a pack guards", () => {
  const code = { apiVersion: 1, name: "code", controlPolicies: [{ decide: () => ({ behavior: "allow" }) }] };
  const guard = guardOf([code, pack(deny(".env"))]);
  expect([isAllowed(guard, bash("ls")), isAllowed(guard, bash("grep -r x ."))]).toEqual([true, false]);
  expect(guard.explain(bash("grep -r x ."))).toEqual([expect.stringContaining('"secret" guards')]);
});

describe("a search beside a deny of *.pem", () => {
  const plugins = [pack(allow({ command: "rg *" }), deny("*.pem"))];
  const kinds = { "/p/Makefile": "file", "/p/next.js": "folder", "/p/src": "folder" };
  const disk = {
    repositoryAround: () => undefined,
    exists: (path) => path in kinds,
    isFolder: (path) => kinds[path] === "folder",
  };

  test.each([
    ["rg foo src/a.ts", true, true],
    ["rg foo src/a.ts src", false, false],
    ["rg foo", false, false],
    ["rg foo conf.d", false, false],
    ["rg foo a.ts/", false, false],
    ["rg foo a.pem", false, false],
    ["rg foo Makefile", false, true],
    ["rg foo next.js", true, false],
    ["rg -g '*.{ts,js}' foo src", true, true],
    ["rg -g '*.ts' -g 'keys/**' foo", false, false],
    ["rg -g '!*.ts' foo src", false, false],
  ])("%s", (command, byName, onDisk) => {
    expect(isAllowed(guardOf(plugins), bash(command))).toBe(byName);
    expect(isAllowed(guardOf(plugins, { disk }), bash(command))).toBe(onDisk);
  });
});

describe("narrow", () => {
  const plugins = [pack(deny(".env"), deny("lock", { tool: "Edit" }))];
  const hidden = "!{**/.[eE][nN][vV]}";

  test("a Grep leaves out what may not be read, and gets no opinion", async () => {
    const guard = guardOf(plugins);
    expect(guard.decide(grep())).toBeUndefined();
    expect(guard.narrow(grep({ glob: "*.ts" }), undefined)).toEqual({ pattern: "x", glob: `*.ts ${hidden}` });
    expect(await guard.run(grep(), ({ input }) => ({ content: String(input.glob) }))).toEqual({ content: hidden });
  });

  test("a search that a person approved keeps the files that they were asked about", () => {
    const guard = guardOf([pack({ decision: "ask", path: "*.pem" }, deny(".env"))]);
    const call = grep({ glob: "*.pem" });
    expect(guard.narrow(call, guard.decide(call)).glob).toBe(`*.pem ${hidden}`);
  });

  test.each([
    ["pi", "grep", {}, { glob: hidden }],
    ["opencode", "grep", { path: "src" }, { include: hidden }],
    ["pi", "grep", { glob: "*.ts" }, undefined],
    ["pi", "find", {}, undefined],
    ["gemini-cli", "grep_search", {}, undefined],
  ])("%s's %s with %j", (host, name, more, added) => {
    const guard = guardOf(plugins, { host });
    const call = { name, input: { pattern: "x", ...more } };
    expect(guard.decide(call)).toBeUndefined();
    expect(guard.narrow(call, undefined)).toEqual(added && { ...call.input, ...added });
  });
});
