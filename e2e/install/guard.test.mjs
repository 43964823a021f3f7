// `install` and `doctor` from the package as a user gets it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { claudeCode, codexCli } from "../support/installed-agents.mjs";
import { userMachine } from "../support/installed.mjs";
import { npm, packed } from "../support/packed.mjs";
import { scratch } from "../support/project.mjs";

test("from npm pack: install guards each agent, and doctor proves it", async () => {
  const folder = join(scratch({ "Pat's tools/package.json": { private: true } }), "Pat's tools");
  npm(folder, "install", packed());
  const bin = join(folder, "node_modules/.bin/toolpact");

  for (const agent of [claudeCode("2.1.358"), codexCli]) {
    const machine = userMachine(agent);
    const doctor = async () => (await machine.toolpact(["doctor", "--json"], { bin, cwd: machine.sub })).json[0];
    assert.equal((await doctor()).guarded, false);

    const { status, stderr } = await machine.toolpact(["install", "--policy", "policy.json"], { bin });
    assert.equal(status, 0, stderr);
    const { guarded, cause } = await doctor();
    assert.equal(guarded, true, cause);
  }
});
