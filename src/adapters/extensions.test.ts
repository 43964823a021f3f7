import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../../test/run-cli";
import { pairToolEvents } from "../container/pair-tool-events";
import { FREE_COMMAND, noteIn } from "../guard/probe";
import { PROBE_VARIABLE } from "../io/probe-session";
import { toolpactPlugin } from "./opencode";
import { hooksFor } from "./opencode/hooks";
import { handlersFor } from "./pi/installed";
import { PiGuard } from "./pi/pi-guard";
import { PiSessionCalls } from "./pi/pi-session-calls";

const POLICY = JSON.stringify({
  apiVersion: 1,
  kind: "policy",
  name: "p",
  rules: [
    { id: "rm", decision: "deny", command: "rm *" },
    { id: "push", decision: "ask", command: "git push *", message: "Others see it." },
    { id: "keys", decision: "deny", path: "app/keys/**" },
    { id: "lock", decision: "ask", path: "*.lock" },
  ],
});

const REWRITER = `module.exports = { apiVersion: 1, name: "quiet", controlPolicies: [{ name: "quiet", decide: ({ input }) =>
  input.command === "make" ? { behavior: "allow", updatedInput: { command: "make -s" } } : undefined }] };`;

/** A host that was started in a subfolder of a repository, with its policy kept elsewhere. */
function setUp(policy = POLICY) {
  const outside = scratch({ "policy.json": policy, "quiet.js": REWRITER });
  const cwd = join(scratch({ ".git/HEAD": "", "app/.keep": "" }), "app");
  const env = {
    TOOLPACT_POLICY: join(outside, "policy.json"),
    TOOLPACT_PLUGINS: join(outside, "quiet.js"),
    TOOLPACT_LOG: join(outside, "log.jsonl"),
  };
  function pairs() {
    const lines = readFileSync(env.TOOLPACT_LOG, "utf8").trim().split("\n");
    return pairToolEvents(lines.map((line) => JSON.parse(line)));
  }
  return { cwd, env, pairs };
}

describe("pi", () => {
  function start(answer?: string, { cwd, env, pairs } = setUp()) {
    const select = jest.fn().mockResolvedValue(answer);
    const guard = new PiSessionCalls(env, { cwd, hasUI: true, ui: { select } });
    const call = (toolName, input, toolCallId = "a") => guard.onCall({ toolName, toolCallId, input });
    return { guard, select, call, pairs };
  }

  test.each([
    [
      "settings with no permissions",
      JSON.stringify({ hooks: {} }),
      [[expect.stringContaining("no permissions"), "warning"]],
    ],
    ["a sound policy", POLICY, []],
    ["a policy that can't be loaded", "{", []],
  ])("the warnings of %s are shown once", async (_, policy, shown) => {
    const cwd = scratch({ "settings.json": policy });
    const notify = jest.fn();
    const guard = new PiSessionCalls({ TOOLPACT_POLICY: "settings.json" }, { cwd, hasUI: true, ui: { notify } });
    await guard.warnOfPolicy();
    await guard.warnOfPolicy();
    expect(notify.mock.calls).toEqual(shown);
  });

  test("the prompt shows the whole command, starts on No, and refuses when it is dismissed", async () => {
    const { call, select } = start();
    const command = `git push "${"x".repeat(5000)}"`;
    expect(await call("bash", { command: `${command}\n# \x1b[2K`, timeout: 5 })).toMatchObject({ block: true });
    expect(select.mock.calls[0].slice(0, 2)).toEqual([
      `Allow bash?\n\n    ${command}\n    # \\u001b[2K\n\ntimeout: 5\n\nOthers see it.`,
      ["No", "Yes", "Yes, for this session"],
    ]);
  });

  test.each([
    ["Yes", 3],
    ["Yes, for this session", 2],
  ])("after %j, three writes to two files at once ask %i times", async (answer, times) => {
    const { call, select } = start(answer);
    const writes = ["a.lock", "a.lock", "b.lock"].map((path, index) => call("write", { path, content: `${index}` }));
    expect(await Promise.all(writes)).toEqual([undefined, undefined, undefined]);
    expect(select).toHaveBeenCalledTimes(times);
  });

  test("what the bridge let through is judged again only if it has changed, or comes again", async () => {
    const { guard, call } = start("No");
    const input = { command: "git push a" };
    for (const id of ["same", "changed"]) {
      const toolCall = { type: "toolCall", id, name: "bash", arguments: input } as const;
      await guard.onBridgeEvent({
        type: "toolcall_end",
        contentIndex: 0,
        toolCall,
        original: { id, name: "Bash", input },
      });
    }
    expect(await call("bash", input, "same")).toBeUndefined();
    expect(await call("bash", input, "same")).toMatchObject({ block: true });
    expect(await call("bash", { command: "rm a" }, "changed")).toMatchObject({ block: true });
  });

  test("paths start at the repository's root", async () => {
    const { call } = start();
    expect(await call("read", { path: "keys/a" })).toMatchObject({ block: true });
    expect(await call("read", { path: "../keys/a" })).toBeUndefined();
  });

  test("with no policy, a call runs", async () => {
    const guard = new PiSessionCalls({}, { cwd: scratch({}), hasUI: false });
    expect(await guard.onCall({ toolName: "bash", toolCallId: "a", input: { command: "rm a" } })).toBeUndefined();
  });

  test("the log has a call that the bridge refused, and one that pi found invalid", async () => {
    const { guard, pairs } = start();
    const call = { id: "a", name: "Bash", input: { command: "rm a" }, result: { content: "No.", isError: true } };
    await guard.onBridgeEvent({ type: "toolcall_settled", contentIndex: 0, call, decision: { behavior: "deny" } });
    guard.onStart({ toolCallId: "b", toolName: "read", args: {} });
    await guard.onEnd({
      toolCallId: "b",
      toolName: "read",
      isError: true,
      result: { content: [{ text: "No path." }] },
    });
    expect(pairs()).toMatchObject([
      { tool_name: "Bash", status: "failure", pre: { toolpact_decision: { behavior: "deny" } } },
      { tool_name: "read", status: "failure", post: { error: "No path." } },
    ]);
  });
});

describe("OpenCode", () => {
  afterEach(() => jest.restoreAllMocks());

  async function start({ cwd, env, pairs } = setUp()) {
    jest.replaceProperty(process, "env", env);
    const hooks = await toolpactPlugin({ directory: cwd });
    const bash = (callID) => ({ tool: "bash", sessionID: "s", callID });
    const before = (args, id = "a") => hooks["tool.execute.before"](bash(id), { args });
    const update = (id, state) =>
      hooks.event({
        event: { type: "message.part.updated", properties: { part: { type: "tool", ...bash(id), state } } },
      });
    return { hooks, before, update, pairs };
  }

  test("an ask says that a person must do it, and a broken policy names its file", async () => {
    await expect((await start()).before({ command: "git push a" })).rejects.toThrow(/a person must do it/);
    await expect((await start(setUp("{"))).before({ command: "ls" })).rejects.toThrow(/policy\.json/);
  });

  test("a broken policy stops doctor's free call too, and tells doctor why", async () => {
    const broken = setUp("{");
    const { before } = await start({ ...broken, env: { ...broken.env, [PROBE_VARIABLE]: "receipt" } });
    const reason = await before({ command: FREE_COMMAND }).catch(({ message }) => message);
    expect(noteIn(reason, "receipt")).toEqual({ policies: [], failure: expect.stringContaining("policy.json") });
  });

  test("a rewrite changes the arguments in place", async () => {
    const args = { command: "make", timeout: 5 };
    await (await start()).before(args);
    expect(args).toEqual({ command: "make -s" });
  });

  test("a command's exit code decides its outcome, and going idle closes what is open", async () => {
    const { hooks, before, update, pairs } = await start();
    for (const id of ["a", "b", "c"]) await before({ command: "ls" }, id);
    await update("a", { status: "completed", input: {}, output: "x", metadata: { exit: 0 } });
    await update("b", { status: "completed", input: {}, output: "x", metadata: { exit: 1 } });
    await hooks.event({ event: { type: "session.idle", properties: { sessionID: "s" } } });
    expect(pairs()).toMatchObject([{ status: "success" }, { status: "failure" }, { closed_by: "Stop" }]);
  });
});

describe.each([
  ["the installed copy", true],
  ["the copy loaded by hand", false],
])("with two copies, and %s first", (_, isInstalledFirst) => {
  afterEach(() => jest.restoreAllMocks());

  /** The project's policy has the name of the variable's, and both name one log. */
  function start(agent, installed, byHand) {
    const { cwd, env, pairs } = setUp();
    const rules = [
      { decision: "deny", command: "mkdir *" },
      { decision: "ask", command: "git push *" },
    ];
    const folder = scratch({ "policy.json": JSON.stringify({ ...JSON.parse(POLICY), rules }) });
    const project = { root: null, agent, policies: [join(folder, "policy.json")], plugins: [], log: env.TOOLPACT_LOG };
    const list = join(scratch({ "list.json": JSON.stringify({ version: 1, projects: [project] }) }), "list.json");
    jest.replaceProperty(process, "env", env);
    const context = { directory: cwd };
    const loaders = isInstalledFirst ? [installed, byHand] : [byHand, installed];
    return { cwd, pairs, copies: loaders.map((load) => load(list, context)) };
  }

  test("pi judges by both policies, asks once and logs once", async () => {
    const { cwd, pairs, copies } = start("pi", handlersFor, () => new PiGuard().handlers);
    const select = jest.fn().mockResolvedValue("Yes");
    async function emit(name, event) {
      for (const handlers of copies) await handlers[name](event, { cwd, hasUI: true, ui: { select } });
    }
    await emit("session_start", {});
    for (const command of ["rm a", "mkdir a", "git push a"])
      await emit("tool_call", { toolName: "bash", toolCallId: command, input: { command } });
    expect(select).toHaveBeenCalledTimes(1);
    expect(pairs().map(({ pre }) => pre.toolpact_decision.behavior)).toEqual(["deny", "deny", "allow"]);
  });

  test("OpenCode judges by both policies and logs once", async () => {
    const { pairs, copies } = start(
      "opencode",
      (list, context) => hooksFor(context, list),
      (_, context) => hooksFor(context),
    );
    for (const command of ["rm a", "mkdir a", "ls"]) {
      const call = { tool: "bash", sessionID: "s", callID: command };
      await Promise.allSettled(copies.map((hooks) => hooks["tool.execute.before"](call, { args: { command } })));
    }
    expect(pairs().map(({ pre }) => pre.toolpact_decision?.behavior)).toEqual(["deny", "deny", undefined]);
  });
});

test("a policy file that belongs to a project around the folder keeps that project", async () => {
  const root = scratch({ ".git/HEAD": "", "module/.git": "", "module/src/.keep": "", "policy.json": POLICY });
  const session = new PiSessionCalls(
    { TOOLPACT_POLICY: join(root, "policy.json") },
    { cwd: join(root, "module/src"), hasUI: false },
  );
  const read = (path) => session.onCall({ toolName: "read", toolCallId: "a", input: { path: join(root, path) } });
  expect(await read("app/keys/a")).toMatchObject({ block: true });
  expect(await read("module/app/keys/a")).toBeUndefined();
});
