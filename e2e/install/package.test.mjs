// The package as a user gets it, outside this checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { npm, packed } from "../support/packed.mjs";
import { environment, pi, PI } from "../support/programs.mjs";
import { E2E, ROOT, scratch } from "../support/project.mjs";

const exec = (file, args, cwd) => execFileSync(file, args, { cwd, encoding: "utf8" });

const USE = `
import { createToolpact, type Plugin } from "toolpact";
import { createBridge } from "toolpact/bridge";
import { runConformance } from "toolpact/conformance";
import { pairToolEvents } from "toolpact/core";
import { mapClaudeToolNameToPi } from "toolpact/pi";

pairToolEvents([]);
const plugin: Plugin = { apiVersion: 1, name: "none" };
// @ts-expect-error The types are really there.
const wrong: number = mapClaudeToolNameToPi("Glob");
console.log(wrong, createToolpact({ plugins: [plugin] }).mapping("pi").host, typeof createBridge, typeof runConformance);
`;
const FILES = {
  "package.json": { private: true },
  "use.mts": USE,
  "use.cts": USE,
  "tsconfig.json": { compilerOptions: { module: "node16", target: "es2022", strict: true, types: [] } },
};

for (const [name, source] of Object.entries({ "npm pack": packed, "a git URL": () => `git+file://${ROOT}` })) {
  test(`from ${name}: conform runs, every entry point loads with its types, and pi loads the extension`, async () => {
    const cwd = scratch(FILES);
    npm(cwd, "install", source());
    assert.match(exec(join(cwd, "node_modules/.bin/toolpact"), ["conform"], cwd), /^\d{3,} passed, 0 failed/m);
    exec(join(ROOT, "node_modules/.bin/tsc"), [], cwd);
    for (const file of ["use.mjs", "use.cjs"])
      assert.equal(exec(process.execPath, [file], cwd), "find pi function function\n");
    for (const version of Object.keys(PI)) {
      const { stdout, stderr } = await pi(
        version,
        ["-e", join(cwd, "node_modules/toolpact"), "--list-models", "toolpact"],
        { cwd, env: environment(), extension: null },
      );
      assert.match(stdout + stderr, /toolpact +sonnet/);
    }
  });
}

test("publint and are-the-types-wrong find nothing", () => {
  assert.match(
    exec(join(E2E, "node_modules/.bin/publint"), ["run", packed(), "--strict", "--level", "warning"]),
    /All good/,
  );
  assert.match(
    exec(join(E2E, "node_modules/.bin/attw"), [
      packed(),
      "--entrypoints",
      ".",
      "core",
      "pi",
      "ai-sdk",
      "claude-agent-sdk",
      "bridge",
      "conformance",
    ]),
    /No problems found/,
  );
});
