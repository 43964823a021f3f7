import { compilePolicy } from "./policy-engine";

const policyOf = (rule) => compilePolicy({ apiVersion: 1, kind: "policy", name: "p", rules: [rule] }, "p.json");

test.each([
  [{ tool: "bash" }, 'Did you mean "Bash"?'],
  [{ tool: ["Read", "WebFech"] }, 'Did you mean "WebFetch"?'],
  [{ tool: "mcp_github" }, 'starts with "mcp__"'],
  [{ tool: "Read", arguments: { filepath: "*" } }, 'Did you mean "file_path"?'],
  [{ tool: "Bash", input: { type: "object", properties: { timeuot: { const: 1 } } } }, 'Did you mean "timeout"?'],
  [{ path: "/etc/**" }, 'Did you mean "//etc/**"?'],
  [{ path: "/tmp/keys/**" }, 'Did you mean "//tmp/keys/**"?'],
  [{ path: ["/build", "/var/run/**"] }, 'Did you mean "//var/run/**"?'],
  [{ domain: "a.example/docs" }, "only the host is matched"],
])("the slip in %j is a warning and no more", (rule, warning) => {
  const policy = policyOf({ decision: "deny", ...rule });
  expect(policy.warnings).toEqual([expect.stringContaining(warning)]);
  expect(policy.ruleFaults).toEqual([]);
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
  [{ domain: ["a.example", "https://b.example/*"] }, 'not a URL such as "https://b.example/*"'],
  [{ path: "!a" }, "only exceptions"],
  [{ domain: "a.example", command: "curl *" }, "no call has both"],
])("%j is broken as a deny or an ask, but opens nothing as an allow", (rule, why) => {
  for (const decision of ["deny", "ask"])
    expect(policyOf({ decision, ...rule }).ruleFaults).toEqual([expect.stringContaining(why)]);
  expect(policyOf({ decision: "allow", ...rule }).ruleFaults).toEqual([]);
});
