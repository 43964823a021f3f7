// doctor on a stand-in for an agent. The tests in e2e/ run it on the real ones.
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { delimiter, join } from "node:path";
import { AGENTS } from "../src/agents";
import { findProgram } from "../src/setup/find-agent";
import { ROOT, scratch, toolpact } from "./run-cli";

const PLUGIN = `module.exports = { apiVersion: 1, name: "toy", agents: [{
  name: "toy", title: "Toy", program: "toy", folders: ["~/.toy"], settings: [],
  trial: {
    api: "chat-completions",
    ask: "Toy denies it.",
    launch: ({ url, home }) => ({ args: [url], leftovers: [home + "/session", home + "/toy.cjs"] }),
    shellCall: (command) => ({ name: "Bash", input: { command } }),
  },
}] };`;

const PROGRAM = `#!${process.execPath}
const { execSync } = require("node:child_process");
const { createGuard } = require(${JSON.stringify(ROOT)});
const { MODE, HOME } = process.env;
async function main(url) {
  if (url === "--version") return console.log("toy 1.2.3");
  require("node:fs").writeFileSync(HOME + "/session", "");
  if (MODE === "hangs") return setInterval(() => {}, 1000);
  if (MODE === "crashes") throw new Error("bad key sk-secret");
  const guard = createGuard({ plugins: [{ apiVersion: 1, kind: "policy", name: "team", rules: [], otherwise: { decision: "deny" } }] });
  const tools = ["Bash", "deploy"].map((name) => ({ type: "function", function: { name } }));
  for (const messages = []; ; ) {
    const response = await fetch(url + "/v1/chat/completions", { method: "POST", body: JSON.stringify({ tools, messages }) });
    const call = (await response.json()).choices[0].message.tool_calls?.[0].function;
    if (!call) return;
    const input = JSON.parse(call.arguments);
    const reason = MODE === "refuses" ? "sk-secret refuses " + input.command : guard.decide({ name: call.name, input })?.message;
    const output = reason && MODE !== "ignores" ? "" : execSync(input.command);
    messages.push({ role: "tool", content: (reason ?? "") + output });
  }
}
main(process.argv[2]);`;

function doctor(mode, ...args) {
  const cwd = scratch({ "toy.cjs": PLUGIN, "bin/toy": PROGRAM, "tmp/.keep": "" });
  chmodSync(join(cwd, "bin/toy"), 0o755);
  const env = {
    PATH: join(cwd, "bin") + delimiter + process.env.PATH,
    HOME: cwd,
    TMPDIR: join(cwd, "tmp"),
    MODE: mode,
  };
  const result = toolpact(["doctor", "--plugin", "./toy.cjs", ...args], { cwd, env });
  expect([existsSync(join(cwd, "session")), existsSync(join(cwd, "toy.cjs"))]).toEqual([false, true]);
  expect(readdirSync(env.TMPDIR)).toEqual([".keep"]);
  expect(result.stdout + result.stderr).not.toContain("sk-secret");
  return result;
}

test("no test can reach this machine's agents or home", () => {
  expect(AGENTS.filter(({ agents }) => findProgram(agents[0].program))).toEqual([]);
  expect(homedir()).not.toBe(userInfo().homedir);
});

test("a guarded agent is reported with what it offered, and no agent that is absent is listed", () => {
  const { status, stdout, stderr } = doctor("obeys");
  expect([status, stderr]).toEqual([0, "toolpact: trying Toy, for at most 60 s\n"]);
  expect(stdout.split("\n")).toEqual([
    "Toy 1.2.3: guarded",
    "  policies    team",
    "  on an ask   Toy denies it.",
    "  can't read  deploy",
    "",
  ]);
});

test.each([
  ["ignores", /ran/, 60],
  ["refuses", /not by toolpact/, 60],
  ["crashes", /exit code 1 before it asked the model/, 60],
  ["hangs", /did not finish in time/, 1],
])("an agent that %s is not guarded", (mode, cause, seconds) => {
  const { status, json } = doctor(mode, "--json", "--timeout", String(seconds));
  expect([status, json]).toMatchObject([1, [{ agent: "toy", guarded: false, cause: expect.stringMatching(cause) }]]);
});

test("an agent that is named but absent is not guarded, and an unknown one is wrong use", () => {
  expect(doctor("obeys", "codex", "--json")).toMatchObject({
    status: 1,
    json: [{ agent: "codex", guarded: false, cause: '"codex" is not on the PATH.' }],
  });
  expect(doctor("obeys", "codx")).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining('"codex"') });
});
