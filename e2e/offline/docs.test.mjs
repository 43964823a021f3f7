import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { compileWildcard } from "../../dist/text/wildcard.js";
import { EXAMPLES } from "../support/doc-examples.mjs";
import { environment, run } from "../support/programs.mjs";
import { BIN, E2E, ROOT, scratch } from "../support/project.mjs";
import { scriptedApi, use } from "../support/scripted-api.mjs";

const OUTPUTS = { "reference/bridge.md": /^done$/, "guides/see-a-session.md": /execute_tool Read/ };

// The agents' settings are run by one-policy.test.mjs, and the examples in sdks.md by sdk-docs.test.mjs.
for (const { page, code } of EXAMPLES.filter(({ page, language }) => language === "js" && page !== "guides/sdks.md")) {
  test(`the example in ${page}`, async () => {
    const cwd = scratch({ "example.mjs": code, "node_modules/.keep": "" });
    symlinkSync(ROOT, join(cwd, "node_modules/toolpact"));
    symlinkSync(join(E2E, "node_modules/@opentelemetry"), join(cwd, "node_modules/@opentelemetry"));
    const api = await scriptedApi([[use("a", "Read", { file_path: "/a.txt" })]]);
    const { status, stdout, stderr } = await run(process.execPath, ["example.mjs"], {
      cwd,
      env: environment(api),
    });
    assert.equal(status, 0, stderr);
    assert.match(stdout, OUTPUTS[page]);
  });
}

// The page is one story, so its examples run in order in one folder. Each JSON example is a tool to map.
test("the walk through write-a-mapping.md", () => {
  const cwd = scratch({ "bin/toolpact": `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"` });
  chmodSync(join(cwd, "bin/toolpact"), 0o755);
  const env = { PATH: [join(cwd, "bin"), join(E2E, "node_modules/.bin"), process.env.PATH].join(delimiter) };
  const file = "toolpact-mcp-filesystem/plugin.json";
  const finished = JSON.parse(readFileSync(join(ROOT, "plugins", file), "utf8"));

  function mapTool(code) {
    const tool = JSON.parse(code);
    assert.deepEqual(
      tool,
      finished.tools.find(({ host }) => host === tool.host),
    );
    const pack = JSON.parse(readFileSync(join(cwd, file), "utf8"));
    pack.tools.push(tool);
    for (const name of [tool.host, ...(tool.aliases ?? [])]) delete pack.hostOnly[name];
    writeFileSync(join(cwd, file), JSON.stringify(pack));
  }

  function runCommands(code) {
    for (const [, command, shown] of code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      const { status, stdout, stderr } = spawnSync("sh", ["-c", command], { cwd, env, encoding: "utf8" });
      assert.equal(status, 0, stdout + stderr);
      assert.ok(compileWildcard(shown.replace(/\.\.\.\n?/g, "*"))(stdout), stdout);
    }
  }

  const steps = EXAMPLES.filter(({ page }) => page === "guides/write-a-mapping.md");
  assert.notEqual(steps.length, 0);
  for (const { language, code } of steps) ({ json: mapTool, console: runCommands })[language](code);
});
