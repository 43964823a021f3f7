import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runExampleCommands } from "../support/example-commands.mjs";
import { CLAUDE } from "../support/programs.mjs";
import { ROOT } from "../support/project.mjs";
import { userMachine } from "../support/user-machine.mjs";

test("the two commands of guard-an-agent.md guard the agent on the PATH", async () => {
  const machine = userMachine({ program: "claude", command: [CLAUDE["2.1.358"]] });
  cpSync(join(ROOT, "examples/policy.json"), machine.policy);
  const { status, stdout, stderr } = await runExampleCommands("guides/guard-an-agent.md", machine);
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /Claude Code/);
});
