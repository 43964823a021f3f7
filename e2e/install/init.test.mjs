import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { npm, packed } from "../support/packed.mjs";
import { BIN, E2E, scratch } from "../support/project.mjs";

const PASSED = /^\d\d+ passed, 0 failed/m;

const env = { ...process.env, npm_config_audit: "false", npm_config_prefer_offline: "true" };

/** Runs `init`. `next` runs the very commands that it printed. */
function init(bin, args, files) {
  const where = { cwd: scratch(files), env, encoding: "utf8", stdio: "pipe" };
  const printed = execFileSync(process.execPath, [bin, "init", "my plugin", ...args], where);
  const [, commands] = /Next:\n +(.*)/.exec(printed);
  return { folder: join(where.cwd, "my plugin"), next: () => execFileSync("sh", ["-c", commands], where) };
}

for (const kind of ["mapping", "policy", "pairer", "reorderer", "dialect", "format"]) {
  test(`a new ${kind} package installs and passes its own tests`, () => {
    assert.match(init(BIN, ["--kind", kind]).next(), PASSED);
  });

  test(`a new ${kind} package in TypeScript installs, type-checks and passes its own tests`, () => {
    assert.match(init(BIN, ["--kind", kind, "--typescript"]).next(), PASSED);
  });
}

test("one that was started from an MCP server installs, and passes once a tool is mapped", () => {
  const server = { "server.sh": `exec ${join(E2E, "node_modules/.bin/mcp-server-filesystem")} .` };
  const { folder, next } = init(BIN, ["--kind", "mapping", "--mcp", "sh server.sh"], server);
  next();
  const npmTest = () => spawnSync("npm", ["test"], { cwd: folder, env, encoding: "utf8" });
  assert.deepEqual(npmTest().stdout.match(/^FAIL +[A-Z]+-\d+/gm), ["FAIL  SET-4"]);

  const file = join(folder, "plugin.json");
  const pack = JSON.parse(readFileSync(file, "utf8"));
  const differences = { "new-folder": "The write fails." };
  pack.tools.push({ claude: "Write", host: "write_file", args: { file_path: "path" }, differences });
  delete pack.hostOnly.write_file;
  writeFileSync(file, JSON.stringify(pack));
  const { status, stdout } = npmTest();
  assert.equal(status, 0, stdout);
  assert.match(stdout, /^On the host: [1-9]\d* right, 0 wrong/m);
});

// npm installs a git URL by packing it, so the tarball stands for that too.
for (const [how, options, bin] of [
  ["in a project", [], "node_modules/.bin/toolpact"],
  ["globally", ["--global"], "bin/toolpact"],
]) {
  test(`a package outlives the toolpact that started it, which was installed ${how}`, () => {
    const prefix = scratch({ "package.json": {} });
    npm(prefix, "install", "--prefix", prefix, ...options, packed());
    const { folder, next } = init(join(prefix, bin), ["--kind", "mapping"]);
    assert.deepEqual(readdirSync(join(folder, "vendor")), ["toolpact.tgz"]);
    rmSync(prefix, { recursive: true });
    assert.match(next(), PASSED);
  });
}
