import { createToolpact, decideForHost, definePlugin } from "../index";
import { importSettings } from "../agents/claude-code/settings";

const packOf = (rules, more) => ({ apiVersion: 1, kind: "policy", name: "p", rules, ...more });
const policyOf = (pack) => definePlugin(pack).controlPolicies[0];
const bash = (command) => ({ tool_name: "Bash", input: { command }, cwd: "/p" });

describe("decisions", () => {
  const policy = policyOf(
    packOf([
      { id: "npm", decision: "allow", command: "npm *" },
      { id: "logs", decision: "allow", tool: "Edit", path: "logs/**" },
      { id: "publish", decision: "ask", command: "npm publish *" },
      { decision: "deny", command: "rm *" },
    ]),
  );

  test.each([
    ["npm test > logs/a", { behavior: "allow", rule: "npm, logs" }],
    ["npm test > a", undefined],
    ["npm test && npm publish", { behavior: "ask", rule: "publish" }],
    ["npm publish; rm x", { behavior: "deny", rule: "p/rules/3", message: 'Denied by the rule "p/rules/3".' }],
    [`npm ${"x".repeat(10_000)}`, undefined],
    [`${"$(".repeat(20_000)}npm`, { behavior: "ask", rule: "unreadable", message: expect.stringContaining("nested") }],
  ])("case %#", (command, expected) => {
    expect(policy.decide(bash(command))).toEqual(expected);
  });

  test("a rule on the tool alone allows what no pattern can, and a deny still holds", () => {
    const all = policyOf(
      packOf([
        { decision: "allow", tool: "Bash" },
        { decision: "deny", command: "rm *" },
      ]),
    );
    expect(["$X &&", "ls; rm $X"].map((command) => all.decide(bash(command)).behavior)).toEqual(["allow", "deny"]);
  });

  test("a rule's schema is compiled only when its tool is called, and a bad one denies", () => {
    const { policy } = createToolpact({
      plugins: [packOf([{ decision: "allow", tool: "Agent", input: { propertes: {} } }])],
    });
    expect(policy.decide(bash("ls"))).toBeUndefined();
    expect(policy.decide({ tool_name: "Agent", input: {} })).toMatchObject({
      behavior: "deny",
      message: expect.stringMatching(/\/rules\/0\/input: .*"propertes"/),
    });
  });
});

test.each([
  [
    [
      { decision: "deny", command: "git *" },
      { decision: "allow", command: "git status" },
    ],
    "matches all that it does",
  ],
  [
    [
      { decision: "deny", tool: "Bash" },
      { decision: "ask", command: "ls" },
    ],
    "matches all that it does",
  ],
  [
    [
      { decision: "deny", path: "a/**" },
      { decision: "allow", path: "a/b.ts" },
    ],
    "matches all that it does",
  ],
  [
    [
      { decision: "ask", domain: "*.a.example" },
      { decision: "ask", domain: "b.a.example" },
    ],
    "matches all that it does",
  ],
  [[{ decision: "deny", tool: "Read", command: "x" }], "none of its tools has a command"],
  [[{ decision: "allow", command: "a && b" }], "one simple command at a time"],
  [[{ decision: "allow", domain: "https://a.example/" }], "not a URL"],
])("rule %# can never decide", (rules, why) => {
  expect(policyOf(packOf(rules)).warnings).toEqual([
    expect.stringMatching(`"p/rules/${rules.length - 1}" can never decide: .*${why}`),
  ]);
});

test("a narrow deny beside a wide allow, and an exception, are no dead rules", () => {
  const rules = [
    { decision: "allow", command: "git *" },
    { decision: "deny", command: "git push *" },
    { decision: "deny", path: ["a/**", "!a/b"] },
    { decision: "allow", path: "a/b" },
  ];
  expect(policyOf(packOf(rules)).warnings).toEqual([]);
});

describe("Claude Code settings", () => {
  const read = (permissions) => importSettings({ permissions }, "s", "/root");

  test.each([
    [{ allow: ["Bash(npm run:*)"] }, "Bash", { command: "npm run" }, "allow"],
    [
      { allow: ["Bash(*)"], deny: ["Bash(run_in_background : true)"] },
      "Bash",
      { command: "x", run_in_background: true },
      "deny",
    ],
    [{ deny: ["Bash(timeout:*)"] }, "Bash", { command: "timeout 5 x" }, "deny"],
    [{ deny: ["Bash(echo (a) *)"] }, "Bash", { command: 'echo "(a)" b' }, "deny"],
    [{ deny: ["Read(.env)"] }, "Write", { file_path: "/p/a/.env" }, "deny"],
    [{ deny: ["Read(.env)"] }, "Read", { file_path: "/elsewhere/.env" }, undefined],
    [{ deny: ["Read(/a)"] }, "Read", { file_path: "/root/a" }, "deny"],
    [{ deny: ["Read(*.pem)", "Read(!public.pem)"] }, "Read", { file_path: "public.pem" }, undefined],
    [{ allow: ["Edit(src/**)"] }, "Write", { file_path: "src/a" }, "allow"],
    [{ allow: ["Read(src/**)"] }, "Write", { file_path: "src/a" }, undefined],
    [{ ask: ["WebFetch(domain:*.a.example)"] }, "WebFetch", { url: "https://b.a.example" }, "ask"],
    [{ deny: ["Task(Explore)"] }, "Agent", { subagent_type: "Explore" }, "deny"],
    [{ allow: ["mcp__a__*"], ask: ["mcp__*"] }, "mcp__a__b", {}, "ask"],
  ])("%j on %s %j", (permissions, tool_name, input, expected) => {
    expect(policyOf(read(permissions).pack).decide({ tool_name, input, cwd: "/p" })?.behavior).toBe(expected);
  });

  test.each([
    "*",
    "Write(a)",
    "Grep(a)",
    "mcp__a__b(x)",
    "Bash(command:ls)",
    "Bash(timeout:5)",
    "WebFetch(a.example)",
    "bash(ls)",
    "Bash(ls",
    "Read(!a)",
  ])("the allow %s never matches, and is warned of", (rule) => {
    expect(read({ allow: [rule] })).toMatchObject({
      pack: { rules: [] },
      warnings: [expect.stringContaining(`/permissions/allow/0: the rule "${rule}" never matches`)],
    });
  });

  test("a list of the wrong shape is an error with its place", () => {
    expect(() => read({ deny: "Bash" })).toThrow("s: /permissions/deny: must be an array");
  });
});

describe("a host's call", () => {
  const rules = [
    { decision: "deny", command: "rm *" },
    { decision: "deny", path: ".env" },
    { decision: "deny", domain: "b.example" },
    { decision: "allow", domain: "a.example" },
    { decision: "allow", tool: "Edit" },
  ];
  const { policy, mapping } = createToolpact({ plugins: [packOf(rules)] });

  test.each([
    ["pi", "bash", { command: "rm x", timeout: 5 }, "deny"],
    ["gemini-cli", "run_shell_command", { command: "rm x", dir_path: "a" }, "deny"],
    ["opencode", "bash", { command: "rm x", workdir: "it's" }, "deny"],
    ["pi", "read", { path: "@.env" }, "deny"],
    [
      "pi",
      "edit",
      {
        path: ".env",
        edits: [
          { oldText: "a", newText: "b" },
          { oldText: "c", newText: "d" },
        ],
      },
      "deny",
    ],
    ["pi", "edit", { path: ".env", edits: '[{"oldText":"a","newText":"b"}]' }, "ask"],
    ["gemini-cli", "web_fetch", { prompt: "https://a.example https://b.example" }, "deny"],
    ["gemini-cli", "web_fetch", { prompt: "https://a.example https://c.example" }, undefined],
    ["pi", "ls", {}, undefined],
  ])("%s %s %j", (host, name, input, expected) => {
    expect(decideForHost(policy, mapping(host), { name, input }, { cwd: "/p" })?.behavior).toBe(expected);
  });
});
