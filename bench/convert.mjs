import assert from "node:assert";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compared, measured, WORK } from "./limits.mjs";
import { FORMATS, writeFormat } from "./streams/formats.mjs";
import { run } from "./streams/measure.mjs";
import { median } from "./timing.mjs";

const here = (file) => join(import.meta.dirname, file);
const ROUNDS = 3;

/** Converts 100 MB of Claude Code's transcript for Codex. */
export async function convert() {
  const folder = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  try {
    const file = join(folder, "source.jsonl");
    const { calls } = writeFormat(FORMATS["claude-code"], file, 1e8);
    const runs = [];
    const floors = [];
    for (let round = 0; round < ROUNDS; round++) {
      const flags = ["--to", "codex", "-o", `${file}.${round}`, "--json"];
      runs.push(await run([here("../dist/cli/bin.js"), "convert", file, ...flags], `${file}.report`));
      assert.equal(JSON.parse(runs.at(-1).stdout).calls.total, calls);
      floors.push((await run([here("streams/parse-lines.cjs"), file], `${file}.parsed`)).time);
    }
    const name = "Claude Code to Codex";
    return [
      compared(WORK.convert, name, median(runs.map(({ time }) => time)), median(floors)),
      measured(WORK.convertMemory, name, Math.max(...runs.map(({ megabytes }) => megabytes))),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
