import { compilePolicy } from "./policy-engine";

const policyOf = (rule) => compilePolicy({ apiVersion: 1, kind: "policy", name: "p", rules: [rule] }, "p.json");

test.each([
  [{ tool: "bash" }, 'Did you mean "Bash"?'],
  [{ tool: ["Read", "WebFech"] }, 'Did you mean "WebFetch"?'],
  [{ tool: "mcp_github" }, 'starts with "mcp__"'],
  [{ tool: "Read", arguments: { filepath: "*" } }, 'Did you mean "file_path"?'],
  [{ tool: "Bash", input: { type: "object", properties: { timeuot: { const: 1 } } } }, 'Did you mean "timeout"?'],
  [{ domain: "a.example/docs" }, "only the host is matched"],
  [{ command: "helm uninstall" }, 'Did you mean "helm uninstall *"?'],
])("the slip in %j is a warning and no more", (rule, warning) => {
  const policy = policyOf({ decision: "deny", ...rule });
  expect(policy.warnings).toEqual([expect.stringContaining(warning)]);
  expect(policy.ruleFaults).toEqual([]);
});

test.each([
  ["*docs.dev", 'anyone can register. Did you mean "*.docs.dev"?'],
  ["docs*.dev", "anyone can register"],
  ["www.docs.*", "anyone can register"],
])("an allow of the domain %s is warned of", (domain, warning) => {
  expect(policyOf({ decision: "allow", domain }).warnings).toEqual([expect.stringContaining(warning)]);
});

test.each([
  { decision: "allow", domain: ["*.docs.dev", "api-*.docs.dev", "*.edu", "*"] },
  { decision: "deny", domain: "*docs.dev" },
  { decision: "allow", command: "git status" },
  { decision: "deny", command: ["env", "touch notes", "rm -rf /", "git push *"] },
  { decision: "deny", command: ["git push", "git push --force *"] },
  { decision: "deny", command: "git stash", examples: { notMatch: ["git stash list"] } },
])("%j reads as it is meant, and gets no warning", (rule) => {
  expect(policyOf(rule).warnings).toEqual([]);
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

describe("a rule that can never decide", () => {
  const warningsOf = (...rules) =>
    compilePolicy({ apiVersion: 1, kind: "policy", name: "p", rules }, "p.json").warnings;
  const deny = (more) => ({ id: "wide", decision: "deny", ...more });
  const allow = (more) => ({ id: "narrow", decision: "allow", ...more });

  test.each([
    [{ command: "git:*" }, { command: ["git push:*", "git"] }],
    [{ command: ["ls", "terraform workspace *"] }, { command: "terraform workspace delete *" }],
    [{ tool: "*" }, { path: "a" }],
    [{ tool: "Bash" }, { command: "ls" }],
    [{ tool: "Web*" }, { tool: "WebFetch", domain: "a" }],
    [{ tool: "mcp__a" }, { tool: "mcp__a__b__c" }],
    [{ path: "src/**" }, { path: "src/a" }],
    [
      { tool: "Read", path: "a" },
      { tool: "Read", path: "a" },
    ],
    [{ domain: "*.example" }, { domain: "a.example" }],
    [{ arguments: { a: "b" } }, { tool: "deploy", arguments: { a: "b" } }],
    [{ input: { required: ["a"] } }, { tool: "deploy", input: { required: ["a"] } }],
  ])("a deny of %j leaves nothing to an allow of %j", (wide, narrow) => {
    const warning = 'the rule "narrow" can never decide: "wide" matches all that it does, and wins';
    expect(warningsOf(allow(narrow), deny(wide))).toEqual([warning]);
  });

  test.each([
    [{ command: "git *" }, { command: ["git a", "ls"] }],
    [{ command: "Bash*" }, { tool: "Bash" }],
    [
      { tool: "Bash", command: "git *" },
      { tool: "PowerShell", command: "git a" },
    ],
    [{ tool: "Read" }, { tool: "Read", path: "a" }],
    [{ tool: "Read" }, { command: "Read" }],
    [{ tool: "Bash" }, { arguments: { a: "Bash" } }],
    [{ path: ["src/**", "!a"] }, { path: "src/a" }],
    [{ path: "src/**" }, { path: "srcs/src/a" }],
    [{ path: "src/*b" }, { path: "src/a" }],
    [{ domain: "a.example" }, { domain: "b.a.example" }],
    [{ arguments: { a: "b" } }, { arguments: { c: "b" } }],
    [{ command: "ls", input: { required: ["a"] } }, { command: "ls" }],
  ])("a deny of %j leaves something to an allow of %j", (wide, narrow) => {
    expect(warningsOf(deny(wide), allow(narrow))).toEqual([]);
  });

  test.each([
    [{ command: ["ls; rm a", "ls | cat"] }, "an allow is matched against one simple command at a time"],
    [{ domain: "https://a.example" }, "a domain is a host name, not a URL"],
    [{ tool: "Read", domain: "a" }, "none of its tools has a domain"],
    [{ tool: "WebFetch", path: "a" }, "none of its tools has a path"],
    [{ path: "a", domain: "a" }, "no call has both a domain and a command or a path"],
  ])("an allow of %j matches nothing", (rule, why) => {
    expect(warningsOf(allow(rule))).toEqual([`the rule "narrow" can never decide: ${why}`]);
  });

  test.each([
    allow({ command: ["ls; rm a", "ls"] }),
    allow({ command: "echo ';'" }),
    deny({ command: "ls; rm a" }),
    allow({ domain: ["https://a.example", "b"] }),
    allow({ tool: "Bash", path: "a" }),
    allow({ path: ["/etcetera", "//etc/**", "a/etc"] }),
    allow({ path: "/etc", examples: { match: ["etc"] } }),
  ])("%j can decide", (rule) => {
    expect(warningsOf(rule)).toEqual([]);
  });

  test("those with one reason share a line, which names three", () => {
    const narrow = ["a", "b", "c", "d"].map((id) => allow({ id, command: `ls ${id}` }));
    expect(warningsOf(deny({ command: "ls *" }), ...narrow)).toEqual([
      '4 rules can never decide: a stricter rule matches all that each does, and wins: "a" (under "wide"), "b" (under "wide"), "c" (under "wide") and 1 more',
    ]);
    expect(warningsOf(allow({ command: "ls *" }), ...narrow.slice(2))).toEqual([
      '2 rules can never decide: each is redundant, as another with the same decision matches all that it does: "c" (under "narrow"), "d" (under "narrow")',
    ]);
    expect(warningsOf(allow({ path: "!a" }), deny({ path: "!b" }))).toEqual([
      '2 rules can never decide: it has only exceptions: "narrow", "wide"',
    ]);
    expect(warningsOf(...narrow, allow({ command: "ls *" }))).toEqual([]);
  });
});

test("an odd space is shown as its escape", () => {
  expect(policyOf({ id: "r", decision: "allow", command: "ls\u00a0a\u200b b" }).warnings).toEqual([
    'the rule "r" has an odd space in "ls\\u00a0a\\u200b b". Did you mean "ls a b"?',
  ]);
});

test("a required argument is checked for slips too", () => {
  expect(
    policyOf({ id: "r", decision: "deny", tool: "Bash", input: { required: ["command", "timeuot"] } }).warnings,
  ).toEqual(['the rule "r" names the argument "timeuot", which none of its tools has. Did you mean "timeout"?']);
});

test("a guard is misspelt only if each of its tools is a slip that no host has", () => {
  const misspelt = (tool) => policyOf({ id: "r", decision: "deny", tool, command: "a" }).misspeltGuards;
  expect(misspelt(["Bsah", "Raed"])).toEqual([
    {
      tools: ["Bsah", "Raed"],
      problem: `the rule "r" names the tool "Bsah", which Claude doesn't have. Did you mean "Bash"?`,
    },
  ]);
  expect([undefined, "bash", ["Bsah", "bash"], ["Bsah", "deploy_service"]].flatMap(misspelt)).toEqual([]);
});

test.each([
  [{ command: "a" }, "Bash", { command: "a" }],
  [{ tool: "Write", path: "a" }, "Write", { file_path: "a" }],
  [{ tool: "WebFetch", domain: "a" }, "WebFetch", { url: "a" }],
  [{ tool: "*" }, "a", {}],
])("a string in the examples of %j is a call of %s", (rule, tool_name, input) => {
  const other = { tool_name: "b", input: {} };
  const matched = { type: "array", contains: { const: "r" } };
  expect(
    policyOf({ id: "r", decision: "allow", ...rule, examples: { match: ["a"], notMatch: [other] } }).examples,
  ).toEqual([
    {
      description: 'r matches "a"',
      op: "matchingRules",
      input: { request: { tool_name, input, cwd: "/project" } },
      schema: matched,
    },
    {
      description: expect.stringMatching(/^r does not match /),
      op: "matchingRules",
      input: { request: { ...other, cwd: "/project" } },
      schema: { not: matched },
    },
  ]);
});

test("a rule with no pattern at all can still be the winner over another", () => {
  const rules = [
    { id: "wide", decision: "deny", arguments: {} },
    { id: "narrow", decision: "allow", arguments: {} },
  ];
  expect(compilePolicy({ apiVersion: 1, kind: "policy", name: "p", rules } as never, "p.json").warnings).toEqual([
    'the rule "narrow" can never decide: "wide" matches all that it does, and wins',
  ]);
});
