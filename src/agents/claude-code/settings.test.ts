import { importSettings } from "./settings";
import { compilePolicy } from "../../policy/policy-engine";

const policyOf = (rules) => compilePolicy({ apiVersion: 1, kind: "policy", name: "p", rules }, "p.json");

function load(permissions) {
  const { pack, warnings } = importSettings({ permissions }, "s", "/p");
  const policy = compilePolicy(pack, "s");
  return {
    warnings: [...warnings, ...policy.warnings],
    decide: (tool_name, input, cwd = "/p") => policy.decide({ tool_name, input, cwd, project: "/p" })?.behavior,
  };
}

test.each([
  [{ deny: ["Bash(rm *)"], allow: ["Monitor"] }, "ls; rm x", "deny"],
  [{ deny: ["Bash"] }, "ls", "deny"],
  [{ ask: ["Bash(timeout:*)"] }, "timeout 5 x", "ask"],
  [{ allow: ["Bash(npm test:*)"] }, "npm test", "allow"],
  [{ allow: ["Bash(npm test:*)"] }, "npm publish", undefined],
])("%j covers Monitor's %s", (permissions, command, expected) => {
  expect(load(permissions).decide("Monitor", { command })).toBe(expected);
});

test("an allow for Bash does not cover Monitor's socket", () => {
  const { decide } = load({ allow: ["Bash"] });
  expect(decide("Monitor", { command: "ls" })).toBe("allow");
  expect(decide("Monitor", { ws: { url: "wss://a.example" } })).toBeUndefined();
});

test("a rule for Monitor does not cover Bash", () => {
  expect(load({ allow: ["Monitor(ls)"] }).decide("Bash", { command: "ls" })).toBeUndefined();
});

describe("an odd space", () => {
  const spellings = [
    " Bash(git push *)",
    "Bash(git push *) ",
    "Bash (git push *)",
    "Bash( git push *)",
    "Bash(git push * )",
    "Bash(git  push *)",
    "Bash(git\tpush *)",
    "Bash(git\u00a0push *)",
    "Bash\u200b(git push *)",
    "Bash(git push :*)",
    "Bash(git push: *)",
  ];

  test.each(spellings)("in %j loses no deny and makes no allow, and is warned of", (rule) => {
    for (const [list, expected] of [
      ["deny", "deny"],
      ["ask", "ask"],
      ["allow", undefined],
    ]) {
      const { decide, warnings } = load({ [list]: [rule] });
      expect(decide("Bash", { command: "git push origin" })).toBe(expected);
      expect(warnings).toEqual([expect.stringContaining("has an odd space")]);
    }
  });

  test("in a path guards both spellings, and is shown", () => {
    const { decide, warnings } = load({ deny: ["Read(my\u00a0keys/**)"] });
    for (const file_path of ["my keys/a", "my\u00a0keys/a"]) expect(decide("Read", { file_path })).toBe("deny");
    expect(warnings).toEqual([expect.stringContaining("my\\u00a0keys")]);
  });

  test.each(["Bash( )", "Bash( *)", "Bash(* )"])("in %j does not allow the whole tool", (rule) => {
    const { decide, warnings } = load({ allow: [rule] });
    expect(decide("Bash", { command: "ls" })).toBeUndefined();
    expect(warnings).toHaveLength(1);
  });

  test("is meant inside quotes", () => {
    expect(load({ allow: ['Bash(echo "a  b")'] }).warnings).toEqual([]);
  });

  test.each([{ command: "git  push *" }, { tool: "mcp__a " }, { path: " .env" }, { arguments: { a: "b\u00a0c" } }])(
    "in a pack's %j is warned of",
    (rule) => {
      expect(policyOf([{ decision: "deny", ...rule }]).warnings).toEqual([expect.stringContaining("has an odd space")]);
    },
  );
});

describe("rules that others cover", () => {
  test("are summed up in one line, apart from those that a stricter rule beats", () => {
    const redundant = Array.from({ length: 500 }, (_, index) => `Bash(npm run task${index})`);
    const allow = ["Bash(npm *)", "Bash(rm a)", "Bash(rm b)", ...redundant];
    expect(load({ allow, deny: ["Bash(rm:*)"] }).warnings).toEqual([
      expect.stringMatching(/^2 rules can never decide: a stricter rule .*"Bash\(rm b\)" \(under "Bash\(rm:\*\)"\)$/),
      expect.stringMatching(/^500 rules can never decide: each is redundant.*task0.* and 497 more$/),
    ]);
  });

  test.each([
    ["Bash", "Bash(ls)"],
    ["Bash(git:*)", "Bash(git)"],
    ["Bash(* --version)", "Bash(node --version)"],
    ["Bash(git * main)", "Bash(git log main)"],
    ["mcp__a", "mcp__a__b"],
    ["Edit(src/**)", "Edit(src/a.ts)"],
    ["WebFetch(domain:*.A.example)", "WebFetch(domain:b.a.example)"],
    ["Skill(a)", "Skill(a)"],
  ])("%s is found to cover %s", (wide, narrow) => {
    expect(load({ allow: [wide, narrow] }).warnings).toEqual([
      `the rule "${narrow}" can never decide: "${wide}" matches all that it does, and wins`,
    ]);
  });
});

describe("a format in an input schema", () => {
  const withFormat = (format) =>
    policyOf([{ decision: "allow", tool: "mail", input: { properties: { to: { type: "string", format } } } }]);

  test("is checked", () => {
    const decide = (to) => withFormat("email").decide({ tool_name: "mail", input: { to } })?.behavior;
    expect(["a@b.example", "everyone"].map(decide)).toEqual(["allow", undefined]);
  });

  test.each(["emial", "password", "toString"])("is refused if it is %s, which can't be checked", (format) => {
    const refusal = new RegExp(`p.json: /rules/0/input: .*the format "${format}" can't be checked`);
    expect(() => withFormat(format).warnings).toThrow(refusal);
    expect(() => withFormat(format).decide({ tool_name: "mail", input: { to: "a" } })).toThrow(refusal);
  });
});

test("after a cd, a relative allow moves with the agent, and a relative deny also stays", () => {
  const { decide } = load({ allow: ["Edit(lib/**)"], deny: ["Edit(docs/old/**)"] });
  const files = ["/p/src/lib/a", "/p/lib/a", "/p/docs/old/a", "/p/src/docs/old/a"];
  expect(files.map((file_path) => decide("Write", { file_path }, "/p/src"))).toEqual([
    "allow",
    undefined,
    "deny",
    "deny",
  ]);
});

describe("what Claude Code asks about despite an allow", () => {
  const commands = ["cat", "cd", "cp", "echo", "find", "git", "mkdir", "rm", "npm"].map((program) => `${program} *`);
  const allow = [...commands.map((command) => `Bash(${command})`), "Read(//opt/docs/**)"];
  const settings = load({ allow, deny: ["Read(/secrets/**)"] });
  const pack = policyOf([{ decision: "allow", command: commands }]);

  test.each([
    ...["mkdir -p src/{a,b}", "echo $PATH", "echo $?", "rm build/*", "find docs/*.md", "cp -r docs src"],
    ...["cd src && git status", "cd /p/src && mkdir x", "cd src && cat a.ts", "cat ../notes", "find ..", "cd .."],
  ])("%s has no opinion from settings, though a pack allows it", (command) => {
    expect(settings.decide("Bash", { command })).toBeUndefined();
    expect(pack.decide({ tool_name: "Bash", input: { command }, cwd: "/p" })?.behavior).toBe("allow");
  });

  test.each([
    ...["echo $HOME", 'echo "exit: $?"', "echo '$?'", "cat docs/*.md", "cp a src/", "cd src && npm test"],
    ...["cd /p && git status", "cd /p/src && cat a.ts", "cat /opt/docs/a"],
  ])("%s is still allowed", (command) => {
    expect(settings.decide("Bash", { command })).toBe("allow");
  });
});
