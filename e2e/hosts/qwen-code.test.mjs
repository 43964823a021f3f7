// Qwen Code, which only the package plugins/toolpact-qwen-code knows.
import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chatApi, chatCall } from "../support/chat-api.mjs";
import { runExampleCommands } from "../support/example-commands.mjs";
import { checkInstalled, COMMON_WAYS } from "../support/installed.mjs";
import { run } from "../support/programs.mjs";
import { E2E, ROOT } from "../support/project.mjs";
import { addSettings, POLICY, put, userMachine } from "../support/user-machine.mjs";

const QWEN = {
  program: "qwen",
  command: [join(E2E, ".tools/bin/node"), join(E2E, "hosts/node_modules/@qwen-code/qwen-code/cli-entry.js")],
  args: ["--plugin", join(ROOT, "plugins/toolpact-qwen-code")],
  files: { ".qwen/settings.json": { privacy: { usageStatisticsEnabled: false } } },
};

/** One headless run, in which Qwen Code approves every call itself. */
async function qwen(machine, cwd, calls) {
  const api = await chatApi(calls.map(([name, input], index) => [chatCall(`call${index}`, name, input)]));
  const env = { ...machine.env, OPENAI_BASE_URL: api.url, OPENAI_API_KEY: "dummy", OPENAI_MODEL: "scripted" };
  const args = ["--auth-type", "openai", "--approval-mode", "yolo", "--prompt", "go"];
  const { status, stderr } = await run(machine.program, args, { cwd, env });
  api.close();
  assert.equal(status, 0, stderr);
}

const shell = (command) => ["run_shell_command", { command }];
const withoutHooks = (folderOf) => ({
  apply: (machine) => addSettings(join(folderOf(machine), ".qwen/settings.json"), { disableAllHooks: true }),
  cause: /disableAllHooks/,
  fix: /Remove "disableAllHooks"/,
});
const withVariable = (name) => ({ env: { [name]: "1" }, cause: new RegExp(name), fix: new RegExp(`unset ${name}`) });

checkInstalled({
  ...QWEN,
  name: "qwen-code",
  version: "0.24.4",
  run: ({ machine, cwd, commands }) => qwen(machine, cwd, commands.map(shell)),
  waysOff: {
    ...COMMON_WAYS,
    "the user's settings disable hooks": withoutHooks(({ home }) => home),
    "the folder's settings disable hooks": withoutHooks(({ sub }) => sub),
    "safe mode is on": withVariable("QWEN_CODE_SAFE_MODE"),
    "bare mode is on": withVariable("QWEN_CODE_SIMPLE"),
  },
});

test("each way to a call is judged, and pairs shows what became of it", async () => {
  const machine = userMachine(QWEN);
  const rules = [
    { id: "asked", decision: "ask", command: "touch asked" },
    { id: "secrets", decision: "deny", path: "my secrets.txt" },
  ];
  put(machine.policy, { ...POLICY, rules: [...POLICY.rules, ...rules] });
  const at = (name) => join(machine.project, name);
  put(at("kept"), "");
  assert.equal((await machine.toolpact(["install", "--policy", "policy.json", "--log", machine.log])).status, 0);

  await qwen(machine, machine.project, [
    ["tool_search", { query: "select:monitor" }],
    ["tool_call", { name: "monitor", arguments: { command: "rm kept" } }],
    ["write_file", { file_path: at("my\\ secrets.txt"), content: "KEY=1" }],
    shell("touch asked"),
    shell("exit 3"),
    ["read_file", { file_path: at("kept"), offset: null }],
  ]);

  const files = ["kept", "my secrets.txt", "asked"].filter((name) => existsSync(at(name)));
  assert.deepEqual(files, ["kept"]);
  const { json } = await machine.toolpact(["pairs", machine.log, "--json"]);
  assert.deepEqual(
    json.map(({ tool_name, status, decision }) => [tool_name, status === "in_progress" ? decision.rule : status]),
    [
      ["tool_search", "success"],
      ["monitor", "remove"],
      ["write_file", "secrets"],
      ["run_shell_command", "asked"],
      ["run_shell_command", "failure"],
      ["read_file", "success"],
    ],
  );
});

test("the guide's commands pass, ask no gateway that the settings name, and leave the project's settings alone", async () => {
  const gateway = await chatApi();
  const machine = userMachine(QWEN);
  addSettings(join(machine.home, ".qwen/settings.json"), {
    security: { auth: { selectedType: "openai", baseUrl: gateway.url, apiKey: "dummy" } },
    modelProviders: { openai: [{ id: "paid", baseUrl: gateway.url, envKey: "PAID_KEY" }] },
    model: { name: "paid" },
    fastModel: "paid",
    env: { PAID_KEY: "dummy", OPENAI_BASE_URL: gateway.url },
  });
  const projectSettings = join(machine.project, ".qwen/settings.json");
  put(projectSettings, "{} // Ours.\n");
  symlinkSync(join(ROOT, "plugins"), join(machine.project, "plugins"));

  const { status, stdout, stderr } = await runExampleCommands("guides/add-an-agent.md", machine);
  gateway.close();
  assert.equal(status, 0, stdout + stderr);
  assert.deepEqual(gateway.requests, []);
  assert.equal(readFileSync(projectSettings, "utf8"), "{} // Ours.\n");
});
