import { compilePolicy } from "./policy-engine";

const policyOf = (rule) => compilePolicy({ apiVersion: 1, kind: "policy", name: "p", rules: [rule] }, "p.json");

test.each([
  [{ tool: "bash" }, 'Did you mean "Bash"?'],
  [{ tool: ["Read", "WebFech"] }, 'Did you mean "WebFetch"?'],
  [{ tool: "mcp_github" }, 'starts with "mcp__"'],
  [{ tool: "Read", arguments: { filepath: "*" } }, 'Did you mean "file_path"?'],
  [{ tool: "Bash", input: { type: "object", properties: { timeuot: { const: 1 } } } }, 'Did you mean "timeout"?'],
  [{ domain: "a.example/docs" }, "only the host is matched"],
])("the slip in %j is a warning and no more", (rule, warning) => {
  const policy = policyOf({ decision: "deny", ...rule });
  expect(policy.warnings).toEqual([expect.stringContaining(warning)]);
  expect(policy.ruleFaults).toEqual([]);
});

test.each(["/etc/**", "/tmp/keys/**"])("an allow of %s is warned of, as it starts from the project", (path) => {
  expect(policyOf({ decision: "allow", path }).warnings).toEqual([expect.stringContaining(`Did you mean "/${path}"?`)]);
});

test.each([
  { tool: ["Bash", "mcp__github", "Web*", "deploy_service"] },
  { tool: ["Bash", "deploy_service"], arguments: { region: "*" } },
  { path: ["//etc/**", "/build", "/etcetera", "etc/**"] },
  { path: "/etc/**", examples: { match: ["etc/app.conf"] } },
  { domain: ["*.a.example", "b.example/"] },
])("%j has no slip", (rule) => {
  expect(policyOf({ decision: "deny", ...rule })).toMatchObject({ warnings: [], ruleFaults: [] });
});

test.each([
  [{ domain: ["a.example", "file:///etc"] }, 'not a URL such as "file:///etc"'],
  [{ command: "Bash(git push *" }, "neither a pattern nor a rule"],
  [{ tool: "mcp__db__query(drop *)" }, "neither a pattern nor a rule"],
  [{ tool: "Read", command: "cat *" }, "none of its tools has a command"],
  [{ path: "!a" }, "only exceptions"],
  [{ domain: "a.example", command: "curl *" }, "no call has both"],
])("%j is broken as a deny or an ask, but opens nothing as an allow", (rule, why) => {
  for (const decision of ["deny", "ask"])
    expect(policyOf({ decision, ...rule }).ruleFaults).toEqual([expect.stringContaining(why)]);
  expect(policyOf({ decision: "allow", ...rule }).ruleFaults).toEqual([]);
});
