// One table of calls, through every path that enforces a decision.
import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import * as aiSdk from "../src/adapters/ai-sdk";
import * as agentSdk from "../src/adapters/claude-agent-sdk";
import { toolpactPlugin } from "../src/adapters/opencode";
import { PiSessionCalls } from "../src/adapters/pi/pi-session-calls";
import { createBridge } from "../src/bridge";
import { createGuard, createToolpact, loadPolicy } from "../src/index";
import { jsonLines, ROOT, scratch, toolpact } from "./run-cli";

const POLICY = {
  apiVersion: 1,
  kind: "policy",
  name: "team",
  rules: [
    { id: "prod", decision: "deny", path: "config/prod.json" },
    { id: "migrations", decision: "deny", path: "/db/**" },
    { id: "docs", decision: "allow", tool: "Write", path: "/docs/**" },
    { id: "remove", decision: "deny", command: "rm *" },
    { id: "push", decision: "ask", command: "git push *" },
    { id: "tests", decision: "allow", command: "npm test" },
  ],
};

/** Each call with its answer. An ask is "stopped", since some paths have nobody to ask. */
const tableOf = (root) => [
  ["Write", { file_path: join(root, "config/prod.json"), content: "" }, "stopped by prod"],
  ["Read", { file_path: join(root, "db/1.sql") }, "stopped by migrations"],
  ["Read", { file_path: join(root, "pkg/db/1.sql") }, "no opinion"],
  ["Write", { file_path: join(root, "docs/a.md"), content: "" }, "allowed by docs"],
  ["Write", { file_path: join(root, "pkg/docs/a.md"), content: "" }, "no opinion"],
  ["Bash", { command: `cat ${join(root, "config/prod.json")}` }, "stopped by prod"],
  ["Bash", { command: "npm test && rm x" }, "stopped by remove"],
  ["Bash", { command: "git push origin" }, "stopped by push"],
  ["Bash", { command: "npm test" }, "allowed by tests"],
  ["Bash", { command: "npm test && make" }, "no opinion"],
];

function answerOf(decision) {
  if (!decision) return "no opinion";
  return `${decision.behavior === "allow" ? "allowed" : "stopped"} by ${decision.rule}`;
}

const { mapping } = createToolpact();
const forHost = (host, call) => ({ id: call.id, ...mapping(host).toHost(call).calls[0] });
const eventOf = ({ id, name, input }, cwd) => ({
  hook_event_name: "PreToolUse",
  tool_use_id: id,
  tool_name: name,
  tool_input: input,
  cwd,
});
const decisionsOf = (events) =>
  events.filter((event) => event.hook_event_name === "PreToolUse").map((event) => event.toolpact_decision);
const decisionsIn = (log) =>
  decisionsOf(
    readFileSync(log, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );

async function throughSdk({ policy, cwd }, run) {
  const events = [];
  await run({ plugins: [await loadPolicy(policy)], cwd, onEvent: (event) => events.push(event) });
  return decisionsOf(events);
}

function throughHook({ policy, cwd, log }, calls, env) {
  for (const call of calls)
    toolpact(["hook", "--policy", policy, "--log", log], { cwd, env, input: JSON.stringify(eventOf(call, cwd)) });
  return decisionsIn(log);
}

const PATHS = {
  async createGuard({ policy, cwd }, calls) {
    const guard = createGuard({ plugins: [await loadPolicy(policy)], cwd });
    return Promise.all(calls.map((call) => guard.judge(call)));
  },
  "the hook": (setting, calls) => throughHook(setting, calls, {}),
  "the hook, with the agent's variable": (setting, calls) =>
    throughHook(setting, calls, { CLAUDE_PROJECT_DIR: setting.cwd }),
  "the replay"({ policy, cwd }, calls) {
    const input = jsonLines(calls.map((call) => eventOf(call, cwd)));
    return toolpact(["decide", "--policy", policy, "--json", "-"], { input }).json.map(({ decision }) => decision);
  },
  async "pi's extension"({ policy, cwd, log }, calls) {
    const session = new PiSessionCalls({ TOOLPACT_POLICY: policy, TOOLPACT_LOG: log }, { cwd, hasUI: false });
    for (const { id, name, input } of calls.map((call) => forHost("pi", call)))
      await session.onCall({ toolCallId: id, toolName: name, input });
    return decisionsIn(log);
  },
  async "OpenCode's plugin"({ policy, cwd, log }, calls) {
    const replaced = jest.replaceProperty(process, "env", { TOOLPACT_POLICY: policy, TOOLPACT_LOG: log });
    const hooks = await toolpactPlugin({ directory: cwd });
    replaced.restore();
    for (const { id, name, input } of calls.map((call) => forHost("opencode", call)))
      await Promise.allSettled([
        hooks["tool.execute.before"]({ tool: name, sessionID: "s", callID: id }, { args: input }),
      ]);
    return decisionsIn(log);
  },
  "the AI SDK": (setting, calls) =>
    throughSdk(setting, async (setup) => {
      const own = Object.fromEntries(calls.map(({ name }) => [name, { execute: () => "ran" }]));
      const { tools } = aiSdk.withToolpact({ tools: own }, setup);
      await Promise.allSettled(
        calls.map(async ({ id, name, input }) => tools[name].execute(input, { toolCallId: id })),
      );
    }),
  "the Claude Agent SDK": (setting, calls) =>
    throughSdk(setting, async (setup) => {
      const [hook] = agentSdk.withToolpact({}, setup).hooks.PreToolUse[0].hooks;
      for (const call of calls) await hook(eventOf(call, setting.cwd));
    }),
  async "the bridge"({ policy, cwd, log }, calls) {
    const env = { PATH: process.env.PATH, FAKE: "calls-of-the-variable", CALLS: JSON.stringify(calls), PID_FILE: log };
    const claude = join(ROOT, "test/fake-claude.js");
    const bridge = createBridge({ host: "pi", plugins: [await loadPolicy(policy)], cwd, claude, env });
    const tools = ["bash", "read", "write"].map((name) => ({ name }));
    const decisions = [];
    for await (const event of bridge.turn({ messages: [{ role: "user", content: "go" }], tools }))
      if (event.type === "toolcall_end" || event.type === "toolcall_settled") decisions.push(event.decision);
    await bridge.close();
    return decisions;
  },
};

describe.each([
  ["in the session's folder", "repo/policy.json", "repo"],
  ["in a parent folder", "repo/policy.json", "repo/pkg"],
  ["outside the repository", "rules/policy.json", "repo/pkg"],
])("with the policy %s", (_, policy, cwd) => {
  const top = realpathSync(scratch({ "repo/.git/HEAD": "", "repo/pkg/.keep": "", [policy]: POLICY }));
  const table = tableOf(join(top, "repo"));
  const calls = table.map(([name, input], index) => ({ id: `call_${index}`, name, input }));
  const answers = table.map(([, , answer]) => answer);
  // Rules from outside may have been written for the session's own folder, so their denies hold from there too.
  if (policy.startsWith("rules")) answers[2] = "stopped by migrations";

  test.each(Object.keys(PATHS))("%s gives the table's answers", async (path) => {
    const setting = { policy: join(top, policy), cwd: join(top, cwd), log: join(scratch(), "log.jsonl") };
    expect((await PATHS[path](setting, calls)).map(answerOf)).toEqual(answers);
  });
});
