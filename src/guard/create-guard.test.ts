import { createGuard } from "../core";

const rules = [
  { id: "remove", decision: "deny", command: "rm *", message: "Use the trash." },
  { id: "push", decision: "ask", command: "git push *" },
  { id: "list", decision: "allow", command: "ls" },
];
const pack = { apiVersion: 1, kind: "policy", name: "team", rules };
const deciding = (decide) => ({ apiVersion: 1, name: "code", controlPolicies: [{ decide }] });
const guardWith = (options = {}) => createGuard({ plugins: [pack], cwd: "/p", ...options });
const bash = (command, name = "Bash") => ({ id: "a", name, input: { command } });
const fail = () => {
  throw new Error("out of order");
};

describe("judge", () => {
  test("with no policy it has no opinion, though the instance's default denies", async () => {
    expect(await createGuard().judge(bash("rm x"))).toBeUndefined();
  });

  test.each([
    ["nobody can be asked", undefined, { behavior: "deny", rule: "push" }],
    ["the answer is a late yes", async () => true, { behavior: "allow", rule: "push" }],
    ["the answer is no", () => false, { behavior: "deny", rule: "push" }],
    ["the answer is no boolean", () => "no", { behavior: "deny", rule: "push" }],
    ["approve throws", fail, { behavior: "deny", rule: "hook-failed" }],
    ["approve rejects", async () => fail(), { behavior: "deny", rule: "hook-failed" }],
  ])("an ask where %s", async (_, approve, expected) => {
    expect(await guardWith({ approve }).judge(bash("git push a"))).toMatchObject(expected);
  });

  test("approve sees the arguments that will run, and never a deny", async () => {
    const approve = jest.fn(() => true);
    const plugins = [
      pack,
      deciding(({ input }) =>
        input.command === "go" ? { behavior: "allow", updatedInput: { command: "git push a" } } : undefined,
      ),
    ];
    const guard = guardWith({ plugins, approve });
    await guard.judge(bash("go"));
    await guard.judge(bash("rm x"));
    expect(approve.mock.calls).toMatchObject([[{ input: { command: "git push a" } }, { behavior: "ask" }]]);
  });

  test("a policy that gives a promise denies, and is pointed to approve", async () => {
    const decision = await createGuard({ plugins: [deciding(async () => fail())] }).judge(bash("ls"));
    expect(decision).toMatchObject({ behavior: "deny", message: expect.stringContaining("`approve`") });
  });

  test.each([[undefined], [{ name: "Bash" }], [{ name: "", input: {} }], [{ name: "Bash", input: "rm x" }]])(
    "%j is no call, and is denied",
    async (call) => {
      expect(await guardWith().judge(call)).toMatchObject({ behavior: "deny", rule: "hook-failed" });
      expect(await guardWith().run(call, fail)).toMatchObject({
        isError: true,
        content: expect.stringContaining("could not be judged"),
      });
    },
  );

  test("a policy learns where the call comes from", async () => {
    const decide = jest.fn();
    const source = { session_id: "s", agent_id: "a", agent_type: "Explore", permission_mode: "plan" };
    await guardWith({ plugins: [deciding(decide)], host: "pi" }).judge({ ...bash("ls", "bash"), ...source, cwd: "/q" });
    expect(decide.mock.calls).toEqual([
      [{ tool_name: "Bash", input: { command: "ls" }, cwd: "/q", project: "/p", ...source }],
    ]);
  });

  test("a model that speaks Claude's names gains nothing by using the host's", async () => {
    const guard = guardWith({ host: "pi", speaks: "claude" });
    expect(await guard.judge(bash("rm x", "bash"))).toMatchObject({ rule: "remove" });
  });
});

test("several calls are allowed only if each is", () => {
  const decide = (...commands) => guardWith().decide(commands.map((command) => bash(command)))?.behavior;
  expect([decide("ls", "ls"), decide("ls", "pwd"), decide("ls", "git push a")]).toEqual(["allow", undefined, "ask"]);
});

test.each([
  [{ plugin: [] }, 'Did you mean "plugins"?'],
  [{ speaks: "pi" }, '"host" or "claude"'],
  [{ host: "nowhere" }, "no plugin maps this host"],
])("the options %j are refused", (options, message) => {
  expect(() => createGuard(options)).toThrow(message);
});

describe("run", () => {
  async function run(call, execute, options = {}) {
    const [ran, pairs] = [[], []];
    const guard = guardWith({ host: "pi", speaks: "claude", onPair: (pair) => pairs.push(pair), ...options });
    const result = await guard.run(call, (hostCall) => execute(hostCall, ran.push(hostCall)));
    return { result, ran, pairs };
  }

  test("it translates the call and the result, keeps the images, and reports the pair", async () => {
    const call = { name: "Read", input: { file_path: "/p/a" } };
    const { result, ran, pairs } = await run(call, () => ({ content: "one", images: ["png"] }));
    expect(ran).toEqual([{ name: "read", input: { path: "/p/a" } }]);
    expect(result).toMatchObject({ content: "1\tone", images: ["png"] });
    expect(pairs).toMatchObject([{ tool_name: "Read", status: "success", post: { tool_response: "1\tone" } }]);
  });

  test("a model that speaks the host's names gets no translation", async () => {
    const call = { name: "read", input: { path: "a" } };
    expect(await run(call, () => ({ content: "one" }), { speaks: "host" })).toMatchObject({
      ran: [call],
      result: { content: "one" },
    });
  });

  test("a denied call does not run, and its pair has the rule", async () => {
    expect(await run(bash("rm x"), fail)).toMatchObject({
      ran: [],
      result: { content: "Use the trash.", isError: true },
      pairs: [{ post: null, closed_by: "PostToolBatch", pre: { toolpact_decision: { rule: "remove" } } }],
    });
  });

  test("an unsupported call does not run, and the model is told why", async () => {
    const call = { name: "Edit", input: { file_path: "/p/a", old_string: "a", new_string: "b", replace_all: true } };
    const { result, ran } = await run(call, fail);
    expect(ran).toEqual([]);
    expect(result).toMatchObject({ isError: true, content: expect.stringContaining("replace_all") });
  });

  test("a tool that throws gives an error result", async () => {
    expect(await run(bash("ls"), fail)).toMatchObject({
      result: { isError: true, content: expect.stringContaining("out of order") },
      pairs: [{ status: "failure" }],
    });
  });

  test("a rewrite is what runs", async () => {
    const plugins = [deciding(() => ({ behavior: "allow", updatedInput: { command: "make -s" } }))];
    expect((await run(bash("make"), () => ({ content: "" }), { plugins })).ran).toMatchObject([
      { input: { command: "make -s" } },
    ]);
  });

  test("a call that becomes several runs them in order, up to the first failure", async () => {
    const tools = [{ claude: "Bash", host: "sh", args: { command: { to: "command", each: "\\w" } } }];
    const plugins = [{ apiVersion: 1, kind: "mapping", name: "split", host: "split", tools }];
    const execute = ({ input }, count) => ({ content: input.command, isError: count === 2, images: [count] });
    const { result, pairs } = await run(bash("a b c"), execute, { plugins, host: "split" });
    expect(result).toMatchObject({ content: "a\nb", isError: true, images: [1, 2] });
    expect(pairs).toHaveLength(1);
  });

  test("calls that share an id, or have none, each get a pair", async () => {
    const pairs = [];
    const guard = guardWith({ onPair: (pair) => pairs.push(pair) });
    const calls = [bash("1"), bash("2"), { ...bash("3"), id: undefined }, { ...bash("4"), id: undefined }];
    await Promise.all(calls.map((call) => guard.run(call, ({ input }) => ({ content: input.command }))));
    expect(pairs.map(({ pre, post }) => pre.tool_input.command + post.tool_response)).toEqual(["11", "22", "33", "44"]);
  });
});
