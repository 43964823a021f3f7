import { realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scratch, toolpact } from "./run-cli";

const pack = (rules, fields = {}) => ({ apiVersion: 1, kind: "policy", name: "team", rules, ...fields });
const RULES = [
  { id: "migrations", decision: "deny", path: "/db/migrations/**" },
  { id: "docs", decision: "allow", tool: "Write", path: "/docs/**" },
];
// The search for a project ends at the home folder, so nothing above the scratch folders can count as one.
const env = { HOME: realpathSync(tmpdir()) };
const GIT = { ".git/HEAD": "" };

/** The hook's decisions on writes to these files, after `cd src`. */
function afterCd(files, policy, paths, envOf = undefined) {
  const root = realpathSync(scratch(files));
  return paths.map((path) => {
    const tool_input = { file_path: join(root, path), content: "" };
    const event = { hook_event_name: "PreToolUse", tool_name: "Write", tool_input, cwd: join(root, "src") };
    const options = { input: JSON.stringify(event), env: { ...env, ...envOf?.(root) } };
    const { status, json } = toolpact(["hook", "--policy", join(root, policy)], options);
    expect(status).toBe(0);
    return json[0]?.hookSpecificOutput.permissionDecision;
  });
}
const PATHS = ["db/migrations/1.sql", "docs/a.md"];

test("the host's variable names the root, ahead of the policy file's project", () => {
  const files = { "rules/.git/HEAD": "", "rules/policy.json": pack(RULES) };
  const withVariable = (root) => ({ CLAUDE_PROJECT_DIR: root });
  expect(afterCd(files, "rules/policy.json", PATHS, withVariable)).toEqual(["deny", "allow"]);
  expect(afterCd(files, "rules/policy.json", PATHS)).toEqual([undefined, undefined]);
});

test.each([
  ["policy.json", GIT],
  ["config/agents/policy.json", GIT],
  [".claude/policy.json", {}],
])("without the variable, %s has its marked project as the root", (policy, marks) => {
  expect(afterCd({ ...marks, [policy]: pack(RULES) }, policy, PATHS)).toEqual(["deny", "allow"]);
});

test("the home folder is no project", () => {
  const files = { ...GIT, ".claude/policy.json": pack(RULES) };
  expect(afterCd(files, ".claude/policy.json", PATHS, (root) => ({ HOME: root }))).toEqual([undefined, undefined]);
});

test("from an unmarked folder denies hold, while allows start at the working folder", () => {
  const files = { "policy.json": pack(RULES, { otherwise: { decision: "ask" } }) };
  expect(afterCd(files, "policy.json", [...PATHS, "src/docs/a.md"])).toEqual(["deny", "ask", "allow"]);
});

test("decide takes the root from --project or the request, also for a host's call", () => {
  const policy = join(scratch({ "policy.json": pack(RULES) }), "policy.json");
  const request = { tool_name: "read", input: { path: "../db/migrations/1.sql" }, cwd: "/p/src" };
  const decide = (line, ...args) =>
    toolpact(["decide", "--policy", policy, "--from", "pi", ...args], { input: JSON.stringify(line) }).json[0]?.rule;
  expect(decide(request)).toBeUndefined();
  expect(decide(request, "--project", "/p")).toBe("migrations");
  expect(decide({ ...request, project: "/p" })).toBe("migrations");
});
