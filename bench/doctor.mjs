import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { median, ms } from "./timing.mjs";

const MODULES = join(import.meta.dirname, "../e2e/node_modules");

/** `doctor` on the real agents that e2e/ installs, each in a scratch home. */
export async function doctor() {
  if (!existsSync(MODULES))
    return [{ work: "`doctor`", ours: "not run", beside: "", must: "run e2e/install-tools first", holds: false }];
  const { claudeCode, codexCli } = await import("../e2e/support/installed-agents.mjs");
  const { userMachine } = await import("../e2e/support/user-machine.mjs");
  const { COPILOT, COPILOT_CACHE } = await import("../e2e/support/copilot-cli.mjs");
  const { PI } = await import("../e2e/support/programs.mjs");
  const pi = PI["1.10.0"];
  const agents = [
    claudeCode("2.1.358"),
    claudeCode("2.1.63"),
    codexCli,
    { program: "copilot", command: [COPILOT], env: COPILOT_CACHE },
    { program: "pi", command: [pi.node, join(pi.folder, "dist/cli.js")] },
    {
      program: "gemini",
      command: [process.execPath, join(MODULES, "@google/gemini-cli/bundle/gemini.js")],
      env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
    },
  ];
  const rows = [];
  for (const agent of agents) {
    const machine = userMachine(agent);
    await machine.toolpact(["install", "--policy", "policy.json"]);
    const times = [];
    let checkup;
    for (let round = 0; round < 3; round++) {
      const started = performance.now();
      const { status, stdout, json } = await machine.toolpact(["doctor", "--json"]);
      times.push(performance.now() - started);
      assert.equal(status, 0, stdout);
      [checkup] = json;
    }
    const time = median(times);
    const work = `\`doctor ${checkup.agent}\`, ${checkup.version}`;
    rows.push({ work, ours: ms(time), beside: "", must: "under 15 s", holds: time < 15_000 });
  }
  return rows;
}
