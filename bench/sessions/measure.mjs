// `pairs` and `decide` on a day's sessions.
import assert from "node:assert";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compared, WORK } from "../limits.mjs";
import { run } from "../streams/measure.mjs";
import { median } from "../timing.mjs";
import { writeTranscripts } from "./transcripts.mjs";

const here = (file) => join(import.meta.dirname, file);
const BIN = here("../../dist/cli/bin.js");
const ROUNDS = 7;

/** Adds up the numbers before this word, in the lines of totals. */
function totalOf(word, printed) {
  const totals = printed.match(/^\d+ calls?: .*/gm).join("\n");
  return Array.from(totals.matchAll(new RegExp(`(\\d+) ${word}`, "g"))).reduce(
    (sum, [, count]) => sum + Number(count),
    0,
  );
}

export async function sessions() {
  const folder = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  try {
    const day = join(folder, "sessions");
    mkdirSync(day);
    const { files, calls, failures, denials } = writeTranscripts(day);
    const times = { floor: [], pairs: [], decide: [] };

    async function timed(name, args, expected = {}) {
      const { time, stdout } = await run(args, join(folder, name));
      for (const [word, count] of Object.entries(expected)) assert.equal(totalOf(word, stdout), count, word);
      times[name].push(time);
    }

    for (let round = 0; round < ROUNDS; round++) {
      await timed("floor", [here("../streams/parse-lines.cjs"), ...files]);
      await timed("pairs", [BIN, "pairs", day], { success: calls - failures, failure: failures });
      await timed("decide", [BIN, "decide", "--policy", "guardrails", day], {
        deny: denials,
        "no opinion": calls - denials,
      });
    }
    const row = (work, name) => compared(work, `${calls} calls`, median(times[name]), median(times.floor));
    return [row(WORK.pairsOfSessions, "pairs"), row(WORK.decideOfSessions, "decide")];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
