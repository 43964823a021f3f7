import { OpenParts } from "./open-parts";
import { ruleOf } from "./part";

const FOLDERS = { home: "/home/u", project: "/p", cwd: "/p" };
const openParts = (rules = []) => new OpenParts({ apiVersion: 1, kind: "policy", name: "p", rules });
const partsOf = (tool, input, folders = {}, rules?) =>
  openParts(rules).of({ tool, input, folders: { ...FOLDERS, ...folders } });
const partsOfCommand = (command, rules?) => partsOf("Bash", { command }, {}, rules);
const refusalsOf = (parts) => parts.flatMap(({ refusal }) => refusal ?? []);

test.each(
  [
    ["pwd", "true", "date", "whoami", "npm ls", "git stash list", "git worktree list", "cd src", "sleep 10"],
    ["echo -n a", "which node", "ls -la src", "wc -l src/a.json", "du -sh src", "tr -d a", "basename a", "dirname a"],
    [
      "cat src/a.ts",
      "cat package.json",
      "head -20 a.py",
      "tail -3",
      "nl a.md",
      "cut -d, -f1 a.ts",
      "sort -nr",
      "uniq -c",
    ],
    ['grep -n "a b" src/a.ts', "rg -i a src/a.ts", "find src -maxdepth 2 -type f -name a.ts", "git ls-files src"],
    ["git status -sb src", "git status --short", "git diff --stat src", "git log --oneline -15", "git show -U10 HEAD"],
    ["git rev-parse --short HEAD", "git branch -av", "git branch --show-current", "git remote -v"],
    ["npm test --silent", "npm run build", "pnpm run lint", "yarn run check", "pnpm typecheck", "yarn type-check -s"],
    ["make docs", "make test", "cargo test -q", "cargo build --release", "cargo check", "cargo clippy --all-targets"],
    ["go test -race ./...", "go build ./cmd/my-app", "go vet .", "pytest -xq", "tsc --noEmit"],
  ].flat(),
)("%s may be allowed, word for word", (command) => {
  const [part, ...others] = partsOfCommand(command);
  expect(others).toEqual([]);
  expect(part.refusal).toBeUndefined();
  expect(ruleOf(part.wish, "r")).toEqual({ id: "r", decision: "allow", tool: "Bash", command });
});

describe.each(
  Object.entries({
    shell: ["bash x.sh", "pwsh x.ps1", "fish x", "tcsh x"],
    runsCode: ["python3.12 x.py", "node x.js", "gawk 1", "sed p", "ssh host", "docker run x"],
    destroys: ["rm a", "mv a b", "chmod 600 a", "pkill a", "killall a", "git push", "kubectl delete pod a"],
    unknown: ["./ls", "frobnicate", "npm run deploy", "make clean", "git add a", "nodemon", "rmx a"],
    options: [
      ...["git -C x status", "pwd a", "sleep 1d", "ls --hide=a", "ls -a=", "cut -z", "grep -f a", "uniq a.ts b.ts"],
      ...["sort -o a", "find . -printf x", "git status --shorter", "git log --output=a", "git branch a", "tsc -w"],
      ...["git branch -D", "git rev-parse HEAD~1", "npm test -- a", "go test ../a", "go test ./a/../b", "pytest -p"],
      ...["cargo test --config", "PATH=x ls"],
    ],
    unread: ["ls $a"],
    notExact: ["ls src/*.ts", "echo 'a*'", "echo é", `echo ${"a".repeat(120)}`],
    outside: ["cd", "cd /tmp", "cat /etc/a.ts", "ls src/../src", "git show a:../b", "ls ~"],
    secret: ["cat .env", "cd .git", "git show HEAD:a.pem", "git diff a/id_rsa", "ls secrets"],
    notSource: ["cat a.json", "cut -f1 a.csv", "grep a b.yaml", "rg a src"],
  }).map(([reason, commands]) => ({ reason, commands })),
)("refused as $reason", ({ reason, commands }) => {
  test.each(commands)("%s", (command) => expect(refusalsOf(partsOfCommand(command))).toContain(reason));
});

test("a part is named after its program and subcommand, and a file after the first that is no cd", () => {
  const parts = partsOfCommand("cd src && git status --short > /p/src/notes.md && git frob");
  expect(parts.map(({ program, wish }) => [program, wish?.name])).toEqual([
    ["cd", "cd"],
    ["git status", "git-status"],
    ["git frob", undefined],
    ["git status", "edit-in-src"],
  ]);
});

test("what the pack allows is not open, but what it asks about is", () => {
  const rules = [
    { decision: "allow", command: "ls *" },
    { decision: "ask", command: "pwd" },
  ];
  expect(partsOfCommand("ls -l && pwd", rules).map(({ program }) => program)).toEqual(["pwd"]);
});

test.each([
  ["Read", "src/deep/a.tsx", "read-in-src", "src/**/*.tsx"],
  ["Write", "lib/a.py", "edit-in-lib", "lib/**/*.py"],
  ["Read", "apps/a/package.json", "read-in-apps", "apps/**/package.json"],
  ["Read", "credentials/a.go", "read-in-credentials", "credentials/**/*.go"],
  ["Edit", "README.md", "edit-top-files", "/README.md"],
])("%s of %s wishes for %s", (tool, file, name, pattern) => {
  const [{ wish, refusal }] = partsOf(tool, { file_path: `/p/${file}` }, { cwd: "/p/elsewhere" });
  expect([wish.name, wish.tool, wish.patterns, refusal]).toEqual([
    name,
    tool === "Read" ? "Read" : "Edit",
    [pattern],
    undefined,
  ]);
});

test.each([
  ["Read", "/q/a.ts", "outside"],
  ["Read", "/p/.git/a.ts", "secret"],
  ["Read", "/p/src/Secrets/a.ts", "secret"],
  ["Read", "/p/src/credentials.ts", "secret"],
  ["Read", "/p/src/a.json", "notSource"],
  ["Read", "/p/src/a.ts.bak", "notSource"],
  ["Edit", "/p/package.json", "notSource"],
  ["Read", "/p/[a]/b.ts", "notExact"],
  ["Read", "/p/a*/b.ts", "notExact"],
])("%s of %s is refused as %s", (tool, file_path, refusal) => {
  expect(partsOf(tool, { file_path })).toEqual([{ program: tool, refusal }]);
});

test("a session in the home folder has no project", () => {
  const inHome = { project: undefined, cwd: "/home/u" };
  expect(refusalsOf(partsOf("Read", { file_path: "src/a.ts" }, inHome))).toEqual(["outside"]);
  expect(refusalsOf(partsOf("Glob", { pattern: "*" }, inHome))).toEqual(["outside"]);
});

test("the project may be listed, but not searched", () => {
  const [{ wish, refusal }] = partsOf("Glob", { pattern: "*.ts" });
  expect([ruleOf(wish, wish.name), refusal]).toEqual([
    { id: "glob", decision: "allow", tool: "Glob", path: "/**" },
    undefined,
  ]);
  expect(partsOf("Glob", { pattern: "*", path: "/q" })).toEqual([{ program: "Glob", refusal: "outside" }]);
  expect(partsOf("Grep", { pattern: "a", path: "src" })).toEqual([{ program: "Grep", refusal: "secret" }]);
});

test.each([
  ["TodoWrite", { todos: [] }, "todowrite", {}],
  ["WebFetch", { url: "https://docs.example.com./a" }, "fetch-docs.example.com", { domain: "docs.example.com" }],
  ["mcp__tracker__get_issue", { id: 1 }, "mcp-tracker__get_issue", { input: { propertyNames: { enum: ["id"] } } }],
  ["mcp__tracker__listIssues", {}, "mcp-tracker__listIssues", { input: { maxProperties: 0 } }],
])("%s with %j gets the rule %s", (tool, input, id, condition) => {
  const [{ wish, refusal }] = partsOf(tool, input);
  expect([ruleOf(wish, wish.name), refusal]).toEqual([{ id, decision: "allow", tool, ...condition }, undefined]);
});

test.each([
  ["TodoWriter", {}, "unknown"],
  ["mcp__tracker", {}, "unknown"],
  ["mcp__tracker__close_issue", {}, "unknown"],
  ["mcp__tracker__getaway", {}, "unknown"],
  ["mcp__tracker__find_and_delete", {}, "unknown"],
  ["mcp__vault__get_item", {}, "unknown"],
  ["mcp__tracker__get_issue", { id: 1, sql: "x" }, "options"],
  ["mcp__tracker__get_issue", { cmd: 1 }, "options"],
  ["mcp__tracker__get_issue", { "a b": 1 }, "options"],
  ["WebFetch", { url: "http://127.0.0.1/" }, "notPublic"],
  ["WebFetch", { url: "http://localhost/" }, "notPublic"],
  ["WebFetch", { url: "http://wiki.internal/" }, "notPublic"],
])("%s with %j is refused as %s", (program, input, refusal) => {
  expect(partsOf(program, input)).toContainEqual({ program, refusal });
});

test("edits of one file have one subject, and calls of an unknown tool have one for each set of arguments", () => {
  const subject = (tool, input) => openParts().subjectOf(tool, input);
  expect(subject("Write", { file_path: "a", content: "1" })).toEqual(
    subject("Write", { file_path: "a", content: "2" }),
  );
  expect(subject("Write", { file_path: "a" })).not.toEqual(subject("Write", { file_path: "b" }));
  expect(subject("WebFetch", { url: "a" })).not.toEqual(subject("WebFetch", { url: "b" }));
  expect(subject("mcp__a__b", { x: 1, y: 2 })).toEqual(["mcp__a__b", "x", "y"]);
});
