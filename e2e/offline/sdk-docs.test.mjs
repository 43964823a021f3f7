// The examples of sdks.md, each with a model that tries to remove a folder.
import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EXAMPLES } from "../support/doc-examples.mjs";
import { environment, run } from "../support/programs.mjs";
import { E2E, ROOT, scratch } from "../support/project.mjs";
import { scriptedApi, use } from "../support/scripted-api.mjs";

const REMOVE = { command: "rm -rf build" };
const MODEL = `
import { scriptedModel, toolCall } from "${import.meta.resolve("../support/scripted-model.mjs")}";
export const model = scriptedModel([[toolCall("a", "bash", ${JSON.stringify(REMOVE)})]]);`;

const examples = EXAMPLES.filter(({ page }) => page === "guides/sdks.md");

for (const [index, shown] of ["bash deny\n", "Bash deny\ndone\n"].entries())
  test(`sdks.md, example ${index}`, async () => {
    const cwd = scratch({
      "example.mjs": examples[index].code,
      "model.mjs": MODEL,
      "policy.json": readFileSync(join(ROOT, "examples/policy.json"), "utf8"),
      "build/.keep": "",
      "node_modules/.keep": "",
    });
    symlinkSync(ROOT, join(cwd, "node_modules/toolpact"));
    symlinkSync(join(E2E, "node_modules/ai-6"), join(cwd, "node_modules/ai"));
    symlinkSync(join(E2E, "node_modules/@anthropic-ai"), join(cwd, "node_modules/@anthropic-ai"));
    const env = environment(await scriptedApi([[use("a", "Bash", REMOVE)]]));
    const { status, stdout, stderr } = await run(process.execPath, ["example.mjs"], { cwd, env });
    assert.deepEqual([status, stdout], [0, shown], stderr);
    assert.ok(existsSync(join(cwd, "build")));
  });
