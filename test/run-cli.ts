import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const ROOT = join(__dirname, "..");
export const BIN = join(ROOT, "dist/cli/bin.js");

const folders = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A folder outside the repository, with these files in it. An object is written as JSON. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "toolpact-"));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return folder;
}

/** Runs the built command line. */
export function toolpact(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    cwd: ROOT,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    ...options,
    // Without HOME, Node looks up the real one.
    env: { HOME: process.env.HOME, ...(options.env ?? process.env) },
  });
  expect(stderr).not.toMatch(/^\s+at .*:\d+:\d+/m);
  return {
    status,
    stdout,
    stderr,
    get json() {
      return stdout
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  };
}

export const jsonLines = (values) => values.map((value) => JSON.stringify(value) + "\n").join("");
