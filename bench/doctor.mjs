import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { measured, WORK } from "./limits.mjs";

const MODULES = join(import.meta.dirname, "../e2e/node_modules");

/** `doctor` on the real agents that e2e/ installs, each in a scratch home. */
export async function doctor() {
  if (!existsSync(MODULES)) return [measured(WORK.doctor, "run e2e/install-tools first", NaN)];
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
    const started = performance.now();
    const { status, stdout, json } = await machine.toolpact(["doctor", "--json"]);
    const seconds = (performance.now() - started) / 1000;
    assert.equal(status, 0, stdout);
    rows.push(measured(WORK.doctor, `${json[0].agent} ${json[0].version}`, seconds));
  }
  return rows;
}
