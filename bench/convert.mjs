import assert from "node:assert";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FORMATS, writeFormat } from "./streams/formats.mjs";
import { run } from "./streams/measure.mjs";
import { median, ms } from "./timing.mjs";

const here = (file) => join(import.meta.dirname, file);
const ROUNDS = process.env.QUICK ? 1 : 3;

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
    const time = median(runs.map((one) => one.time));
    const ratio = time / median(floors);
    const megabytes = Math.max(...runs.map((one) => one.megabytes));
    const work = "`convert`, 100 MB from Claude Code to Codex";
    return [
      {
        work,
        ours: ms(time),
        beside: `split and parse: ${ms(median(floors))}`,
        ratio,
        must: "at most 5",
        holds: ratio <= 5,
      },
      { work: `${work}: memory`, ours: `${megabytes} MB`, beside: "", must: "under 600 MB", holds: megabytes < 600 },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
