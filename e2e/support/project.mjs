import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const E2E = dirname(import.meta.dirname);
export const ROOT = dirname(E2E);
export const BIN = join(ROOT, "dist/cli/bin.js");

/** Recordings and public transcripts, which are kept beside the repository. */
export const DATA = join(ROOT, "../shared/data");
export const needsData = { skip: !existsSync(DATA) && "../shared/data is not there" };

export const dataFiles = (folder, names) =>
  existsSync(DATA)
    ? readdirSync(join(DATA, folder), { recursive: true })
        .filter((file) => names.test(file))
        .sort()
        .map((file) => join(DATA, folder, file))
    : [];

export const jsonLines = (values) =>
  values.map((value) => (typeof value === "string" ? value : JSON.stringify(value)) + "\n").join("");

/** The lines that parse. */
export const parseLines = (text) =>
  text.split("\n").flatMap((line) => {
    try {
      return [JSON.parse(line)];
    } catch {
      return [];
    }
  });

export const readLines = (file) => parseLines(readFileSync(file, "utf8"));

export function toolpact(args, options) {
  const run = spawnSync(process.execPath, [BIN, ...args], { encoding: "utf8", maxBuffer: 1 << 28, ...options });
  return { ...run, json: parseLines(run.stdout) };
}

const scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), "toolpact-e2e-")));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new folder with these files in it, removed when the process ends. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(scratchRoot, "s"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}
