import { packOf } from "../../test/policy-builders";
import { createGuard, createToolpact, decideForHost } from "../core";
import { callsAsOpened, inOwnFolder } from "./opened-paths";
import { unreadableTools } from "./unreadable-tools";

const deciding = (decide) => ({ apiVersion: 1, name: "code", controlPolicies: [{ decide }] });
const guardOf = (plugin, options = {}) => createGuard({ plugins: [plugin].flat(), cwd: "/p", ...options });
const shell = (name, command, more = {}) => ({ name, input: { command, ...more } });
const removal = { id: "r", decision: "deny", command: "rm *" };
const listing = { decision: "allow", command: "ls" };

describe("a rewrite", () => {
  const longListing = deciding(({ tool_name, input }) =>
    tool_name === "Bash" ? { behavior: "allow", updatedInput: { ...input, command: "ls -l" } } : undefined,
  );

  test("comes back in the host's names, with the folder that the policy never saw", () => {
    const call = { name: "exec_command", input: { cmd: "ls", workdir: "a" } };
    expect(guardOf(longListing, { host: "codex" }).decide(call).updatedInput).toEqual({ cmd: "ls -l", workdir: "a" });
  });

  test("of a call that came in Claude's names stays in them", () => {
    expect(guardOf(longListing, { host: "codex" }).decide(shell("Bash", "ls")).updatedInput).toEqual({
      command: "ls -l",
    });
  });

  test("is denied for one of several calls", () => {
    const guard = guardOf(longListing);
    expect(guard.decide([{ name: "Read", input: {} }, shell("Bash", "ls")])).toEqual({
      behavior: "deny",
      message: "A policy rewrote one of several calls, which one answer can't say.",
      rule: "code",
    });
  });

  test.each([
    ["pi", shell("bash", "ls"), { command: "ls", run_in_background: true }],
    ["gemini-cli", { name: "read_many_files", input: { include: ["a", "b"] } }, { file_path: "/p/c" }],
    ["gemini-cli", { name: "read_many_files", input: { include: ["a"] } }, { file_path: "/p/c" }],
  ])("is denied where %s can't say it as %j", (host, call, updatedInput) => {
    const policy = { decide: () => ({ behavior: "allow" as const, updatedInput, rule: "r" }) };
    expect(decideForHost(policy, createToolpact().mapping(host), call, { cwd: "/p" })).toEqual({
      behavior: "deny",
      message: `A policy rewrote the call into one that ${call.name} can't say exactly.`,
      rule: "r",
    });
  });

  test("under one reading of a call is judged under the others", () => {
    const decide = (command) => {
      const rewriter = deciding(({ tool_name }) =>
        tool_name === "mcp__app__bash" ? { behavior: "allow", updatedInput: { command } } : undefined,
      );
      const guard = guardOf([rewriter, packOf([{ ...removal, tool: "Bash", arguments: { command: "rm a" } }])], {
        host: "pi",
        speaks: "claude",
      });
      return guard.decide(shell("mcp__app__bash", "ls"));
    };
    expect(decide("ls -l")).toMatchObject({ behavior: "allow", updatedInput: { command: "ls -l" } });
    expect(decide("rm a")).toEqual({ behavior: "deny", message: 'Denied by the rule "r".', rule: "r" });
  });
});

test("a call with no form in Claude's tools is an ask, unless a rule denies its tool", () => {
  const call = { name: "write_stdin", input: { chars: "a" } };
  expect(guardOf(packOf([listing]), { host: "codex" }).decide(call)).toEqual({
    behavior: "ask",
    message: expect.stringMatching(
      /^The rules can't be applied, since the call has no form in Claude's tools\. .*still running/,
    ),
    rule: "untranslatable",
  });
  const patch = { name: "apply_patch", input: { input: "not a patch" } };
  expect(guardOf(packOf([{ decision: "deny", tool: "write_stdin" }]), { host: "codex" }).decide(call).behavior).toBe(
    "deny",
  );
  expect(
    guardOf(packOf([{ decision: "deny", tool: ["Edit", "Write"] }]), { host: "codex" }).decide(patch).behavior,
  ).toBe("deny");
});

test.each([
  ["mcp__app__bash", "rm a", "deny"],
  ["mcp__app__bash", "ls", undefined],
  ["mcp__app__mybash", "rm a", "ask"],
  ["app__bash", "rm a", "ask"],
  ["bash", "ls", "allow"],
])("a name that may be the host's tool can stop a call, but not allow it: %s %j", (name, command, expected) => {
  const guard = guardOf(packOf([removal, listing]), { host: "pi", speaks: "claude" });
  expect(guard.decide(shell(name, command))?.behavior).toBe(expected);
});

describe("a tool of an MCP server that a plugin maps", () => {
  const box = {
    apiVersion: 1,
    kind: "mapping",
    name: "box",
    host: "my-box",
    tools: [{ claude: "Bash", host: "run", args: { command: "command" } }],
  };

  test.each([
    [undefined, "mcp__my-box__run", "deny", "allow"],
    [undefined, "mcp__my_box__run", "deny", undefined],
    [undefined, "mcp__my-box__other", "ask", undefined],
    [undefined, "mcp__box__run", "ask", undefined],
    ["opencode", "my-box_run", "deny", undefined],
  ])("under the host %s, %s", (host, name, removing, listed) => {
    const guard = guardOf([box, packOf([removal, listing])], { host });
    expect(["rm a", "ls"].map((command) => guard.decide(shell(name, command))?.behavior)).toEqual([removing, listed]);
  });

  test("is spared the otherwise under its other name, but not a rule for that name", () => {
    const decide = (...rules) =>
      guardOf([box, packOf([listing, ...rules], { otherwise: { decision: "deny" } })]).decide(
        shell("mcp__my-box__run", "ls"),
      );
    expect(decide().behavior).toBe("allow");
    expect(decide({ decision: "ask", tool: "mcp__my-box" }).behavior).toBe("ask");
  });
});

test("a guessed MCP name can stop a call but not allow it, and a host's own tool gets none", () => {
  const decide = (decision, tool, name) =>
    guardOf(packOf([{ decision, tool }]), { host: "opencode" }).decide({ name, input: {} })?.behavior;
  expect(decide("deny", "mcp__db", "db_drop")).toBe("deny");
  expect(decide("allow", "mcp__db", "db_drop")).toBeUndefined();
  const guard = guardOf(packOf([{ decision: "deny", tool: "mcp__*" }]), { host: "opencode" });
  expect(
    guard.decide({ name: "apply_patch", input: { patchText: "*** Begin Patch\n*** Add File: a\n+b\n*** End Patch" } }),
  ).toBeUndefined();
});

describe("the other paths that a host may open", () => {
  const opened = (path, paths, disk?) =>
    callsAsOpened({ name: "t", input: { path, n: 1 } }, { arguments: ["path"], ...paths }, "/p", disk).map(
      ({ input }) => input.path,
    );

  test.each([
    ["a%20b", ["percent-decode"], ["a b"]],
    ["100%", ["percent-decode"], []],
    ["\u00e9", ["nfd"], ["e\u0301"]],
    ["file:///a", ["file-url"], ["/a"]],
    ["@a@%62", [{ replace: "@", with: "" }, "percent-decode"], ["a%62", "@a@b", "ab"]],
    ["@", [{ replace: "@", with: "" }], []],
    [["%61", 1, "%62"], ["percent-decode"], [["a"], ["b"]]],
    ["%61", undefined, []],
  ])("%j after %j", (path, steps, expected) => {
    expect(opened(path, { steps })).toEqual(expected);
  });

  test("a missing relative file is looked for by its ending, where the call meets the condition", () => {
    const disk = {
      exists: (path) => path === "/p/here",
      filesEndingIn: (folder, ending) => [`${folder}/deep/${ending}`],
    };
    const found = (path, searchesByEnding: object = { t: { n: 1 } }) => opened(path, { searchesByEnding }, disk);
    expect(found("a/b:c")).toEqual(["/p/deep/a/b:c"]);
    expect(["here", "/a", "\\a", "C:/a"].flatMap((path) => found(path))).toEqual([]);
    expect([found("a", { t: { n: 2 } }), found("a", { other: {} })]).toEqual([[], []]);
    expect([undefined, {}].map((none) => opened("a", { searchesByEnding: { t: {} } }, none))).toEqual([[], []]);
  });

  test("a call's own folder starts from the one that it was made in", () => {
    const call = { name: "t", input: { dir: "a", n: 1 } };
    expect(inOwnFolder(call, { folder: "dir" }, "/p")).toEqual({ name: "t", input: { n: 1 }, cwd: "/p/a" });
    expect(inOwnFolder({ ...call, cwd: "/q" }, { folder: "dir" }, "/p").cwd).toBe("/q/a");
    expect(inOwnFolder(call, { folder: "dir" })).toBe(call);
    expect(inOwnFolder(call, { folder: "n" }, "/p")).toBe(call);
  });
});

test("a tool is unreadable unless it is known, mapped, harmless or asked about", () => {
  const toolpact = createToolpact();
  expect(unreadableTools(toolpact, undefined, ["Bash", "TodoWrite", "bash"])).toEqual(["bash"]);
  expect(unreadableTools(toolpact, "codex", ["exec_command", "write_stdin", "wait_agent", "Read"])).toEqual(["Read"]);
});

test("an explanation is of the call in Claude's names, and there is none without a policy", () => {
  expect(guardOf(packOf([listing]), { host: "pi" }).explain(shell("bash", "rm a; rm a"))).toEqual([
    'No rule allows the command "rm a".',
  ]);
  expect(createGuard().explain(shell("Bash", "rm a"))).toEqual([]);
});

test.each([
  [undefined, "This call needs approval, and nobody can be asked here, so a person must do it. Why?"],
  [() => true, "Approved. Why?"],
  [() => false, "The call was not approved. Why?"],
])("a settled ask says what became of it (case %#)", async (approve, message) => {
  const guard = guardOf(packOf([{ decision: "ask", tool: "Bash", message: "Why?" }]), { approve });
  expect((await guard.judge(shell("Bash", "ls"))).message).toBe(message);
});

test("a search for a model that speaks Claude's names is narrowed only where the host can say it", () => {
  const narrow = (host, decision?, path = "/1") =>
    guardOf(packOf([{ decision: "deny", path }]), { host, speaks: "claude" }).narrow(
      { name: "Grep", input: { pattern: "x" } },
      decision,
    );
  expect(narrow("pi")).toEqual({ pattern: "x", glob: "!{1}" });
  expect(narrow("pi", { behavior: "allow", updatedInput: { pattern: "y" } })).toEqual({ pattern: "y", glob: "!{1}" });
  expect([narrow("gemini-cli"), narrow("pi", { behavior: "deny" }), narrow("pi", undefined, "//q/1")]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("a policy is told the project, and nothing that the host left out", () => {
  const decide = jest.fn();
  guardOf(deciding(decide), { cwd: "/p/a", project: "/p" }).decide(shell("Bash", "ls"));
  createGuard({ plugins: [deciding(decide)] }).decide(shell("Bash", "ls"));
  const request = { tool_name: "Bash", input: { command: "ls" } };
  expect(decide.mock.calls).toEqual([[{ ...request, cwd: "/p/a", project: "/p" }], [request]]);
});

test.each([undefined, { input: {} }, { name: "Bash" }])("the deny of the call %j says what it lacks", (call) => {
  expect(guardOf(packOf([listing])).decide(call as never).message).toBe(
    "The call could not be judged: it has no tool name, or its input is not an object.",
  );
});

test("an ask with no reason still says who must do it", () => {
  expect(guardOf(packOf([{ decision: "ask", tool: "Bash" }])).decide(shell("Bash", "ls"), false).message).toBe(
    "This call needs approval, and nobody can be asked here, so a person must do it.",
  );
});

test("a search is not narrowed where the host would lose a part of the glob", () => {
  const narrow = (glob) => {
    const tools = [{ claude: "Grep", host: "seek", args: { pattern: "pattern", glob } }];
    const mapping = { apiVersion: 1, kind: "mapping", name: "box", host: "box", tools };
    const guard = guardOf([mapping, packOf([{ decision: "deny", path: "/1" }])], { host: "box", speaks: "claude" });
    return guard.narrow({ name: "Grep", input: { pattern: "x" } }, undefined)?.glob;
  };
  expect([narrow("files"), narrow({ to: "files", lossy: "It has no exclusions." })]).toEqual(["!{1}", undefined]);
});

test("a search that can't be read is not narrowed, and narrowing never throws", () => {
  const input = {
    get path() {
      throw new Error("out of order");
    },
  };
  expect(
    guardOf(packOf([{ decision: "deny", path: ".env" }])).narrow({ name: "Grep", input }, undefined),
  ).toBeUndefined();
});
