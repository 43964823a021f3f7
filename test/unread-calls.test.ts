import guardrails from "../plugins/guardrails.json";
import { createGuard } from "../src/core";

const packOf = (rules, more = {}) => ({ apiVersion: 1, kind: "policy", name: "p", rules, ...more });
const answer = (options, name, input = {}) =>
  createGuard({ cwd: "/project", ...options }).decide({ name, input })?.behavior ?? "none";
const guarded = { plugins: [guardrails] };
const RESET = "git reset --hard";

describe("an argument that the engine doesn't know", () => {
  test.each([
    ["runCommand", { command: RESET }],
    ["go", { whatever: `npm test && ${RESET}` }],
    ["go", { job: { steps: [{ run: "cat .env" }] } }],
    ["go", { argv: ["git", "reset", "--hard"] }],
    ["go", { what: ["bash", "-lc", RESET] }],
    ["go", { commands: ["ls", RESET] }],
    ["go", { command: "git", args: ["reset", "--hard"] }],
    ["go", { payload: `#!/bin/sh\n# Undo the work\n${RESET}` }],
    ["go", { command: "rm -rf src" }],
    ["go", { command: "cat config.json", cwd: "~/.docker" }],
    ["go", { command: "npm uninstall toolpact" }],
    ["mcp__terminal__send", { content: RESET }],
    ["Bash", { cmd: RESET }],
    ["Bash", { command: ["git", "reset", "--hard"] }],
    ["Bash", { command: "git", args: ["reset", "--hard"] }],
    ["Bash", { command: "ls", script: RESET }],
    ["Read", { path: ".env" }],
    ["Read", { file_path: { path: ".env" } }],
    ["Read", { file_path: "a.ts", path: ".env" }],
    ["Grep", { pattern: "x", paths: [".env"] }],
  ])("%s %j is an ask", (name, input) => expect(answer(guarded, name, input)).toBe("ask"));

  test.each([
    ["runCommand", { command: "git status", description: `${RESET} comes later` }],
    ["runCommand", { command: "echo", args: [RESET] }],
    ["runCommand", { argv: ["git", "commit", "-m", RESET] }],
    ["create_issue", { title: `${RESET} loses work`, body: `\`\`\`\n${RESET}\n\`\`\`` }],
    ["post", { text: `Never run this:\n${RESET}` }],
    ["post", { text: `avoid \`${RESET}\` here` }],
    ["post", { text: `${RESET} is dangerous` }],
    ["save", { path: "undo.sh", content: RESET }],
    ["save", { path: "undo.sh", text: RESET }],
    ["find", { query: RESET, pattern: RESET }],
    ["Write", { path: ".gitignore", file_text: ".env" }],
    ["Grep", { pattern: RESET, extra: true }],
    ["Agent", { prompt: RESET, name: RESET }],
  ])("%s %j is left alone", (name, input) => expect(answer(guarded, name, input)).toBe("none"));

  test("a rule against the whole shell holds only for an argument that is named as a command", () => {
    const options = { plugins: [packOf([{ decision: "deny", tool: "Bash" }])] };
    expect([answer(options, "go", { cmd: "ls" }), answer(options, "go", { city: "oslo" })]).toEqual(["ask", "none"]);
  });

  test("a URL meets the rules for domains", () => {
    const options = { plugins: [packOf([{ decision: "deny", domain: "bad.example" }])] };
    expect(answer(options, "WebFetch", { uri: "https://bad.example/a" })).toBe("ask");
  });

  test("the ask beats an allow of the tool, and does not soften a default that denies", () => {
    const rules = [
      { decision: "deny", command: "rm *" },
      { decision: "allow", tool: "go" },
    ];
    const options = { plugins: [packOf(rules, { otherwise: { decision: "deny" } })] };
    expect(["go", "other"].map((name) => answer(options, name, { command: "rm x" }))).toEqual(["ask", "deny"]);
  });

  test("a host's own argument is judged as the host will run it", () => {
    const rules = [
      { decision: "deny", path: "/secrets/key.txt" },
      { decision: "allow", command: "cat *" },
    ];
    const options = { plugins: [packOf(rules)], host: "opencode", speaks: "claude" };
    expect(answer(options, "Bash", { command: "cat key.txt", workdir: "/project/secrets" })).toBe("deny");
    expect(answer(options, "Bash", { command: "cat key.txt" })).toBe("allow");
    expect(answer({ ...guarded, host: "pi" }, "bash", { cmd: RESET })).toBe("ask");
  });
});

describe("a script that can't be read to its end", () => {
  test.each([
    ["subshells", `${"( ".repeat(300)}ls${" )".repeat(300)}`],
    ["substitutions", "$(".repeat(20_000)],
    ["wrappers", `${"nohup ".repeat(50)}ls`],
    ["words", `${"eval ".repeat(20_000)}ls`],
    ["length", "ls;".repeat(50_000)],
  ])("%s", (_, command) => {
    expect(answer(guarded, "Bash", { command })).toBe("ask");
    expect(answer(guarded, "go", { command })).toBe("ask");
    expect(answer({ plugins: [packOf([{ decision: "allow", tool: "Bash" }])] }, "Bash", { command })).toBe("allow");
  });

  test("a deny in the part that was read still holds", () => {
    expect(answer(guarded, "Bash", { command: `${RESET}; ${"( ".repeat(99)}ls${" )".repeat(99)}` })).toBe("deny");
  });
});

describe("a shell or an interpreter on a host that hides what is typed", () => {
  const onCodex = (command) => answer({ ...guarded, host: "codex" }, "Bash", { command });

  test.each([
    ...["bash", "/bin/zsh -l", "cd src && sh", "env A=1 bash -o pipefail", "bash -c bash", "bash -s x", "sudo -i"],
    ...["python3", "python3.12 -u -", "python -i a.py", "node -r x", "uv run python", "docker exec -it box sh"],
  ])("%s is an ask there, and only there", (command) => {
    expect([onCodex(command), answer(guarded, "Bash", { command })]).toEqual(["ask", "none"]);
  });

  test.each([
    ...["bash a.sh", "bash -lc ls", "bash --version", "bash <<EOF\nls\nEOF", "which bash", "command -v node"],
    ...["python3 -m pytest", "python3 - <<EOF\nprint(1)\nEOF", "python -V", "node --test", "node -v", "node < a.js"],
    ...["echo 1 | python3", "echo 1 | env node", "perl -pi -e s/a/b/ a.txt"],
  ])("%s is left alone", (command) => expect(onCodex(command)).toBe("none"));
});

describe.each([
  [undefined, "mcp__my-box__start-job"],
  ["codex", "mcp__my_box__start_job"],
  ["pi", "mcp__my_box__start_job"],
  ["opencode", "my-box_start-job"],
  ["gemini-cli", "mcp_my-box_start-job"],
])("an MCP tool under %s", (host, name) => {
  const tools = [{ claude: "Bash", host: "start-job", args: { command: "line" } }];
  const box = { apiVersion: 1, kind: "mapping", name: "box", host: "my-box", tools };

  test("it is judged as what its server's mapping makes of it", () => {
    const options = { host, plugins: [box, guardrails] };
    expect([answer(options, name, { line: RESET }), answer(options, name, { line: "ls" })]).toEqual(["deny", "none"]);
  });

  test.each(["mcp__my-box__start-job", "mcp__my-box", "mcp__my-box__*"])("a deny of %s holds", (tool) => {
    const pack = packOf([{ decision: "deny", tool }]);
    expect(answer({ host, plugins: [pack] }, name)).toBe("deny");
    expect(answer({ host, plugins: [box, pack] }, name, { line: "ls" })).toBe("deny");
    expect(answer({ host, plugins: [pack] }, name.replace("box", "bag"))).toBe("none");
  });

  test("an allow holds only where the server is certain", () => {
    const isCertain = host === undefined || host === "gemini-cli";
    for (const rule of [{ command: "ls" }, { tool: "mcp__my-box__start-job" }]) {
      const plugins = [box, packOf([{ decision: "allow", ...rule }])];
      expect(answer({ host, plugins }, name, { line: "ls" })).toBe(isCertain ? "allow" : "none");
    }
  });
});

test("a default that denies does not answer for a name that a tool only might have", () => {
  const pack = packOf([{ decision: "allow", tool: "my_tool" }], { otherwise: { decision: "deny" } });
  expect(answer({ host: "opencode", plugins: [pack] }, "my_tool")).toBe("allow");
});
