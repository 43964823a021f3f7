import { readFileSync } from "node:fs";
import { jsonPlugin } from "../sources/json-plugin";
import { asMeant } from "./as-meant";
import { compilePolicy } from "./policy-engine";
import { claudeNamesOf } from "./tool-names";

const packOf = (rule) => compilePolicy({ apiVersion: 1, kind: "policy", name: "p", rules: [rule] }, "p.json");
const settingsOf = (permissions) => jsonPlugin(JSON.stringify({ permissions }), "s", "/app/s").controlPolicies![0];
const decide = (policy, call) => policy.decide({ ...call, cwd: "/app" })?.behavior;
const bash = (command) => ({ tool_name: "Bash", input: { command } });
const read = (file_path, more = {}) => ({ tool_name: "Read", input: { file_path, ...more } });
const write = (file_path) => ({ tool_name: "Write", input: { file_path } });
const fetched = (url) => ({ tool_name: "WebFetch", input: { url } });
const skill = (name, args = "") => ({ tool_name: "Skill", input: { skill: name, args } });

test.each([
  [{ command: "Bash(git push *)" }, bash("ls; git push"), bash("git pull")],
  [{ command: ["ls", "bash(git push:*)"] }, bash("git push a"), bash("git pull")],
  [{ command: "git  push *" }, bash("git push a"), bash("git pull")],
  [{ tool: ["Bash(rm *)", "Read(.env)"] }, read(".env"), bash("ls")],
  [{ tool: "bash", command: "rm *" }, bash("rm a"), bash("ls")],
  [{ tool: "run_shell_command(rm *)" }, bash("rm a"), bash("ls")],
  [{ tool: "apply_patch" }, write("a"), read("a")],
  [{ tool: "mcp__GitHub" }, { tool_name: "mcp__github__push", input: {} }, read("a")],
  [{ tool: "Bash", arguments: { command: "git push:*" } }, bash("git push a"), bash("git pull")],
  [{ path: ["Write(*.pem)", "!public.pem"] }, write("a.pem"), write("public.pem")],
  [{ path: "$HOME/.ssh/**" }, read("~/.ssh/key"), read(".ssh/key")],
  [{ path: "/etc/**" }, read("/etc/hosts"), read("/srv/etc/hosts")],
  [{ path: "/app/keys/**" }, read("keys/a"), read("a")],
  [{ domain: "https://*.a.example/*" }, fetched("http://b.a.example/x"), fetched("https://b.example")],
  [{ domain: "WebFetch(domain:a.example)" }, fetched("https://a.example"), fetched("https://b.example")],
  [{ command: "cat >*" }, bash("cat > a << 'EOF'\nkale\nEOF"), bash("cat a 2>/dev/null")],
  [{ command: "echo * > /etc/*" }, bash('ls && sudo echo a>>"/etc/x"'), bash("echo a > b")],
  [{ command: "* >> *.log" }, bash("sh -c '{ ls; } >>a.log'"), bash("ls > a.log")],
  [{ command: "cat <<*" }, bash("cat <<EOF\na\nEOF"), bash("cat < a")],
])("%j stops what it means and no more, and allows nothing by a guess", (rule, meant, other) => {
  for (const decision of ["deny", "ask"]) {
    const policy = packOf({ decision, ...rule });
    expect([decide(policy, meant), decide(policy, other), policy.ruleFaults]).toEqual([decision, undefined, []]);
  }
  expect(decide(packOf({ decision: "allow", ...rule }), meant)).toBeUndefined();
});

test("a path with one slash keeps its meaning in a project that lies under it", () => {
  const policy = packOf({ decision: "deny", path: "/app/**" });
  expect([read("app/a"), read("src/a")].map((call) => decide(policy, call))).toEqual(["deny", undefined]);
});

test.each([
  ["Skill(skill:mark)", skill("mark"), skill("other")],
  ["Skill(mark)", skill("/mark"), skill("marks")],
  ["Skill(/mark)", skill("mark"), skill("marks")],
  ["Skill(tools:*)", skill("tools:mark"), skill("mark")],
  ["Skill(args:*prod*)", skill("a", "to prod"), skill("a")],
  ["Read(allow_large:true)", read("a", { allow_large: true }), read("a")],
  ["Read(/etc/**)", read("/etc/hosts"), read("/srv/etc/hosts")],
  ["Write(a)", write("a"), read("a")],
  ["bash(command:rm *)", bash("rm a"), bash("ls")],
  ["WebFetch(https://a.example/*)", fetched("https://a.example/b"), fetched("https://b.example")],
])("the deny %s holds in settings", (rule, meant, other) => {
  const policy = settingsOf({ deny: [rule] });
  expect([decide(policy, meant), decide(policy, other), policy.ruleFaults]).toEqual(["deny", undefined, []]);
});

test.each(["Bash(ls", "mcp__a__b(x)", "Read(!a)"])("%s in settings is a fault, unless it is an allow", (rule) => {
  expect(settingsOf({ deny: [rule] }).ruleFaults).toEqual([expect.stringContaining("s: /permissions/deny/0")]);
  expect(settingsOf({ allow: [rule] }).ruleFaults).toEqual([]);
});

test.each(["codex", "gemini-cli", "opencode", "pi"])("each name that %s maps stands for a tool", (host) => {
  const { tools } = JSON.parse(readFileSync(`${__dirname}/../../plugins/${host}.json`, "utf8"));
  const names = tools.flatMap((tool) => [tool.host, ...(tool.aliases ?? [])]);
  expect(names.filter((name) => claudeNamesOf(name).length === 0)).toEqual([]);
});

test.each([
  [{ tool: "mcp__a:*" }, [{ tool: ["mcp__a"] }]],
  [{ domain: ["domain:a", "HTTPS://b:*", "c:*d", "file:///e"] }, [{ domain: ["a", "b", "c:*d", "file:///e"] }]],
  [
    { path: ["$HOME/a", "${HOME}/b", "c:*", "d/$HOME/:*e"] },
    [{ path: ["$HOME/a", "~/a", "${HOME}/b", "~/b", "c:*", "c*", "d/$HOME/:*e"] }],
  ],
  [{ path: ["!a", "Edit(c)", "!b"] }, [{ tool: ["Edit"], path: ["c", "!b"] }]],
  [{ arguments: { command: "ls:*" } }, [{ arguments: { command: "ls:*" } }, { command: ["ls:*"] }]],
  [
    { arguments: { command: "ls:*", a: "b" } },
    [{ arguments: { command: "ls:*", a: "b" } }, { command: ["ls:*"], arguments: { a: "b" } }],
  ],
])("a deny of %j stands for %j", (written, meant) => {
  expect(asMeant({ decision: "deny", ...written })).toEqual(meant.map((rule) => ({ decision: "deny", ...rule })));
});
