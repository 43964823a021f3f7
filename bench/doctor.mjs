import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { median, ms } from "./timing.mjs";

/** `doctor` on the real agents that e2e/ installs, each in a scratch home. */
export async function doctor() {
  if (!existsSync(join(import.meta.dirname, "../e2e/node_modules")))
    return [{ work: "`doctor`", ours: "not run", beside: "", must: "run e2e/install-tools first", holds: false }];
  const { claudeCode, codexCli } = await import("../e2e/support/installed-agents.mjs");
  const { userMachine } = await import("../e2e/support/user-machine.mjs");
  const rows = [];
  for (const agent of [claudeCode("2.1.358"), claudeCode("2.1.63"), codexCli]) {
    const machine = userMachine(agent);
    await agent.prepare?.(machine);
    await machine.toolpact(["install", "--policy", "policy.json"]);
    const times = [];
    for (let round = 0; round < 3; round++) {
      const started = performance.now();
      const { status, stdout } = await machine.toolpact(["doctor"]);
      times.push(performance.now() - started);
      assert.equal(status, 0, stdout);
    }
    const time = median(times);
    const work = `\`doctor ${agent.name}\`, ${agent.version}`;
    rows.push({ work, ours: ms(time), beside: "", must: "under 15 s", holds: time < 15_000 });
  }
  return rows;
}
