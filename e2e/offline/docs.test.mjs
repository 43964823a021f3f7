import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EXAMPLES } from "../support/doc-examples.mjs";
import { CLAUDE, environment, run } from "../support/programs.mjs";
import { E2E, ROOT, scratch } from "../support/project.mjs";
import { scriptedApi, use } from "../support/scripted-api.mjs";

const OUTPUTS = { "bridge.md": /^done$/, "timeline.md": /execute_tool Read/ };

// The settings in hook.md are run by policy.test.mjs.
for (const { page, code } of EXAMPLES.filter(({ language }) => language === "js")) {
  test(`the example in ${page}`, async () => {
    const cwd = scratch({ "example.mjs": code, "node_modules/.keep": "" });
    symlinkSync(ROOT, join(cwd, "node_modules/toolpact"));
    symlinkSync(join(E2E, "node_modules/@opentelemetry"), join(cwd, "node_modules/@opentelemetry"));
    const api = await scriptedApi([[use("a", "Read", { file_path: "/a.txt" })]]);
    const { status, stdout, stderr } = await run(process.execPath, ["example.mjs"], {
      cwd,
      env: environment(api, { TOOLPACT_CLAUDE: CLAUDE["2.1.358"] }),
    });
    assert.equal(status, 0, stderr);
    assert.match(stdout, OUTPUTS[page]);
  });
}
