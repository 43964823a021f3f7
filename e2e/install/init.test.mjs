import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { npm, packed } from "../support/packed.mjs";
import { BIN, E2E, scratch } from "../support/project.mjs";

const PASSED = /^\d\d+ passed, 0 failed/m;

const env = {
  ...process.env,
  PATH: process.env.PATH + delimiter + join(E2E, "node_modules/.bin"),
  npm_config_audit: "false",
  npm_config_prefer_offline: "true",
};

/** Runs `init`, and gives a function that runs the very commands that it printed. */
function init(bin, ...options) {
  const where = { cwd: scratch(), env, encoding: "utf8", stdio: "pipe" };
  const printed = execFileSync(process.execPath, [bin, "init", "my plugin", ...options], where);
  const [, commands] = /Next:\n +(.*)/.exec(printed);
  return () => execFileSync("sh", ["-c", commands], where);
}

for (const kind of ["mapping", "policy", "pairer", "reorderer", "dialect", "format"]) {
  test(`a new ${kind} package installs and passes its own tests`, () => {
    const next = init(BIN, "--kind", kind);
    assert.match(next(), PASSED);
  });
}

test("so does one that was started from an MCP server", () => {
  const next = init(BIN, "--kind", "mapping", "--mcp", "mcp-server-filesystem .");
  const output = next();
  assert.match(output, /conform \. --mcp 'mcp-server-filesystem \.'/);
  assert.match(output, PASSED);
});

// npm installs a git URL by packing it, so the tarball stands for that too.
for (const [how, options, bin] of [
  ["in a project", [], "node_modules/.bin/toolpact"],
  ["globally", ["--global"], "bin/toolpact"],
]) {
  test(`a package outlives the toolpact that started it, which was installed ${how}`, () => {
    const prefix = scratch({ "package.json": {} });
    npm(prefix, "install", "--prefix", prefix, ...options, packed());
    const next = init(join(prefix, bin), "--kind", "mapping");
    rmSync(prefix, { recursive: true });
    assert.match(next(), PASSED);
  });
}
