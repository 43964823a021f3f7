import { mendedRule, readSettingsRule, withPlainRuleSpaces } from "./settings-rule";

const SHELLS = ["Bash", "Monitor"];
const skills = (...names) => names.map((skill) => ({ tool: "Skill", arguments: { skill } }));

test.each([
  ["deny", "Bash", [{ tool: SHELLS }]],
  ["deny", "Bash()", [{ tool: SHELLS }]],
  ["allow", "Bash(*)", [{ tool: "Bash" }, { tool: SHELLS, command: "*" }]],
  ["allow", "Read", [{ tool: "Read" }]],
  ["deny", "*", [{ tool: "*" }]],
  ["allow", "mcp__db__*", [{ tool: "mcp__db__*" }]],
  ["allow", "Bash(echo \\(a\\))", [{ tool: SHELLS, command: "echo (a)" }]],
  ["allow", "Bash(ls:*)", [{ tool: SHELLS, command: "ls:*" }]],
  ["allow", "Bash(command:*)", [{ tool: SHELLS, command: "command:*" }]],
  ["allow", "Bash(timeout:*)", [{ tool: SHELLS, command: "timeout:*" }]],
  ["deny", "Bash(a timeout:1)", [{ tool: SHELLS, command: "a timeout:1" }]],
  ["deny", "Bash(timeout : 10)", [{ tool: "Bash", arguments: { timeout: "10" } }]],
  [
    "deny",
    "Bash(timeout:*)",
    [
      { tool: "Bash", arguments: { timeout: "*" } },
      { tool: SHELLS, command: "timeout:*" },
    ],
  ],
  ["deny", "Bash(command:*)", [{ tool: SHELLS, command: "command:*" }]],
  ...[
    ["Monitor", "description", "timeout_ms", "persistent"],
    ["PowerShell", "timeout", "description", "run_in_background", "dangerouslyDisableSandbox"],
    ["Skill", "args"],
    ["Grep", "-i"],
    ["Read", "limit"],
    ["Agent", "model"],
  ].flatMap(([tool, ...names]) =>
    names.map((name) => ["ask", `${tool}(${name}:1)`, [{ tool, arguments: { [name]: "1" } }]]),
  ),
  ["deny", "Monitor(a:b)", [{ tool: "Monitor", command: "a:b" }]],
  ["deny", "PowerShell(a:b)", [{ tool: "PowerShell", command: "a:b" }]],
  ["deny", "WebFetch(domain:a)", [{ tool: "WebFetch", domain: "a" }]],
  ["deny", "Read(c:/a)", [{ tool: ["Read", "Edit"], path: ["c:/a"] }]],
  ["ask", "Read(a)", [{ tool: ["Read"], path: ["a"] }]],
  ["deny", "Edit(c:/a)", [{ tool: ["Edit"], path: ["c:/a"] }]],
  ["deny", "Task(Plan)", [{ tool: "Agent", arguments: { subagent_type: "Plan" } }]],
  ["allow", "Skill(a)", skills("a")],
  ["allow", "Skill(a *)", skills("a", "a *")],
  ["allow", "Skill(a:*b)", skills("a:*b")],
  ["deny", "Skill(skill : / a)", skills("a", "/a")],
  ["deny", "Skill(a/b)", skills("a/b", "/a/b")],
  ["deny", "Skill(/*)", skills("*")],
  ["deny", "Skill(a:*)", skills("a", "/a", "a *", "/a *", "a:*", "/a:*")],
])("the %s %s is read as Claude Code reads it", (decision: never, text: string, conditions) => {
  expect(readSettingsRule(text, decision)).toEqual(conditions);
});

test.each([
  ...["Bash(ls", "Bash(ls) a", "a Bash"].map((text) => ["deny", text, "write Tool or Tool(specifier)"]),
  ...["*", "mcp__*", "mcp__*__a", "*mcp__a__b"].map((text) => [
    "allow",
    text,
    "an allow takes * only after mcp__server__",
  ]),
  ["deny", "bash", "the tool is spelt Bash"],
  ["deny", "mcp__a__b()", "an MCP rule takes no parentheses"],
  ["deny", "Bash( )", "its brackets hold only a space"],
  ...["command", "file_path", "path", "notebook_path", "url"].map((name) => [
    "deny",
    `Read(${name}:*)`,
    `${name} is the tool's main argument: give the pattern alone`,
  ]),
  ["allow", "Bash(timeout:1)", "only deny and ask rules can match a parameter"],
  ...["a", "domain:", "host:a"].map((text) => ["deny", `WebFetch(${text})`, "write WebFetch(domain:host)"]),
  ["deny", "Grep(a)", "path rules are written as Read(path)"],
  ["deny", "Write(a)", "path rules are written as Edit(path)"],
  ["deny", "WebSearch(a)", "toolpact does not know what a specifier of WebSearch allows or stops"],
])("the %s %s never matches", (decision: never, text, neverMatches) => {
  expect(readSettingsRule(text, decision)).toEqual({ neverMatches });
});

test.each([
  ["bash", "Bash"],
  ["shell ( command : ls  a )", "Bash(ls a)"],
  ["bash(command:*)", "Bash(command:*)"],
  ["bash(a path:b)", "Bash(a path:b)"],
  ["write(*)", "Write(*)"],
  ["write()", "Write()"],
  ["Grep(path:a)", "Read(a)"],
  ["Write(file_path:a)", "Edit(a)"],
  ["Grep(a)", "Read(a)"],
  ["WebFetch(a)", "WebFetch(domain:a)"],
  ["WebFetch(Domain : a)", "WebFetch(domain:a)"],
  ["task(Plan)", "Agent(Plan)"],
  ["deploy( a)", "deploy( a)"],
  ["bash(a) b", "bash(a) b"],
])("%j was meant as %j", (written, meant) => {
  expect(mendedRule(written)).toBe(meant);
});

test.each([
  [" Bash ", "Bash"],
  ["Bash( )", "Bash( )"],
  ["Ba\u200bsh(a\u00a0b : *)", "Bash(a b:*)"],
  ["Bash(a  \"b  c\"  'd  e'\n  f)", "Bash(a \"b  c\" 'd  e'\n  f)"],
])("%j with plain spaces is %j", (written, plain) => {
  expect(withPlainRuleSpaces(written)).toBe(plain);
});
