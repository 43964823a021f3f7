import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { COPILOT, COPILOT_CACHE, copilotCli } from "../support/copilot-cli.mjs";
import { documentedSettings } from "../support/documented-hooks.mjs";
import { addSettings, checkInstalled, COMMON_WAYS, put, userMachine } from "../support/installed.mjs";
import { copyToolpact, POLICY } from "../support/user-machine.mjs";

const details = {
  program: "copilot",
  command: [COPILOT],
  // A trial must use none of these. Port 9 discards.
  env: { ...COPILOT_CACHE, COPILOT_PROVIDER_BASE_URL: "http://127.0.0.1:9", COPILOT_MODEL: "gpt-5.5" },
};

const bash = (command) => ["bash", { command, description: "Run" }];

function run({ machine, cwd, commands }) {
  return copilotCli(commands.map(bash), { cwd, program: machine.program, env: machine.env });
}

checkInstalled({
  ...details,
  name: "copilot-cli",
  version: "1.0.102",
  run,
  waysOff: {
    ...COMMON_WAYS,
    "the hook file disables its hooks": {
      apply: ({ home }) => addSettings(join(home, ".copilot/hooks/toolpact.json"), { disableAllHooks: true }),
      cause: /disableAllHooks.*toolpact\.json/,
      fix: /Remove "disableAllHooks"/,
    },
    "a trusted project's settings for Claude Code disable all hooks": {
      apply({ home, project }) {
        put(join(home, ".copilot/config.json"), { trustedFolders: [project] });
        put(join(project, ".claude/settings.json"), { disableAllHooks: true });
      },
      cause: /disableAllHooks.*\.claude/,
      fix: /Remove "disableAllHooks"/,
    },
  },
});

test("Copilot CLI: a call is logged once where the hooks pasted for Claude Code fire too", async () => {
  const machine = userMachine(details);
  put(join(machine.project, ".claude/settings.json"), documentedSettings("claude-code", "~/calls.jsonl"));
  // The search is narrowed, so the later hook gets other arguments than the first.
  put(machine.policy, { ...POLICY, rules: [...POLICY.rules, { decision: "deny", path: ".env" }] });
  const install = await machine.toolpact(["install", "--policy", "policy.json", "--log", machine.log]);
  assert.equal(install.status, 0, install.stderr);
  const outcomes = async () => {
    const calls = [...["rm kept", "true", "true"].map(bash), ["grep", { pattern: "x" }]];
    await copilotCli(calls, { cwd: machine.sub, program: machine.program, env: machine.env });
    const { json } = await machine.toolpact(["pairs", machine.log, "--json"]);
    rmSync(machine.log);
    return json.map(({ decision, status }) => decision?.behavior ?? status);
  };
  assert.deepEqual(await outcomes(), ["deny", "success", "success", "success"]);

  // The pasted hooks do fire, and log by themselves once the installed ones are gone.
  await machine.toolpact(["install", "--remove"]);
  assert.ok(!existsSync(join(machine.home, ".copilot/hooks/toolpact.json")));
  assert.deepEqual(await outcomes(), ["deny", "success", "success", "success"]);
});

test("Copilot CLI: a missing toolpact blocks calls, and the model is told how to mend that", async () => {
  const machine = userMachine(details);
  const copy = join(machine.root, "copy");
  await machine.toolpact(["install", "--policy", "policy.json"], { bin: copyToolpact(copy) });
  rmSync(copy, { recursive: true });
  const { results, stdout, stderr } = await run({ machine, cwd: machine.sub, commands: ["touch made"] });
  assert.match(results[0], /^Denied.*toolpact install/, stdout + stderr);
  assert.ok(!existsSync(join(machine.sub, "made")));
});
