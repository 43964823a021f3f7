import assert from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { median, ms } from "../timing.mjs";
import { writeFormat } from "./formats.mjs";

const here = (file) => join(import.meta.dirname, file);
const BIN = here("../../dist/cli/bin.js");
const ROUNDS = 5;

/** The limits: two ratios of times, and the megabytes of each command. */
const MOST = { overParsing: 3.3, overSmall: 12, pairs: 300, check: 400, repair: 400 };

export const HEADINGS = [
  "File",
  "`pairs`, 100 MB",
  "Split and parse",
  `Ratio (at most ${MOST.overParsing})`,
  `\`pairs\`, 1 GB (at most ${MOST.overSmall} times as long)`,
  ...["pairs", "check", "repair"].map((command) => `\`${command}\`, 1 GB (under ${MOST[command]} MB)`),
];

/** Measures one format, and gives its row. Each cell has a `text`, and `holds` is false where it is past its limit. */
export async function measureFormat(format) {
  const folder = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  try {
    const { ours, floor } = await timeSmallFile(format, folder);
    const cells = [
      { text: format.title },
      { text: ms(ours) },
      { text: ms(floor) },
      { text: (ours / floor).toFixed(2), holds: ours / floor <= MOST.overParsing },
    ];
    if (process.env.QUICK) return cells;
    const runs = await runOnLargeFile(format, folder);
    cells.push({ text: ms(runs.pairs.time), holds: runs.pairs.time / ours <= MOST.overSmall });
    for (const [command, { megabytes }] of Object.entries(runs))
      cells.push({ text: `${megabytes} MB`, holds: megabytes < MOST[command] });
    return cells;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function timeSmallFile(format, folder) {
  const file = join(folder, "small.jsonl");
  const counts = writeFormat(format, file, 1e8);
  const ours = [];
  const floor = [];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push((await pairs(file, counts)).time);
    floor.push((await run([here("parse-lines.cjs"), file], `${file}.parsed`)).time);
  }
  return { ours: median(ours), floor: median(floor) };
}

async function runOnLargeFile(format, folder) {
  const file = join(folder, "large.jsonl");
  const counts = writeFormat(format, file, 1e9);
  const listed = await pairs(file, counts);
  if (!format.isHistory) return { pairs: listed };
  // These two are not timed, so they may run side by side.
  const [checked, repaired] = await Promise.all([check(file, counts), repair(file, counts)]);
  return { pairs: listed, check: checked, repair: repaired };
}

async function pairs(file, { calls, unanswered }) {
  const result = await run([BIN, "pairs", file], `${file}.pairs`);
  const totals = new RegExp(`^${calls} calls: ${calls - unanswered} (success|ended), ${unanswered} no result`, "m");
  assert.equal(result.status, 0);
  assert.ok(totals.test(result.stdout), `pairs did not print ${totals}`);
  return result;
}

async function check(file, { unanswered }) {
  const result = await run([BIN, "check", file, "--json"], `${file}.check`);
  const rules = JSON.parse(result.stdout).findings.map(({ rule }) => rule);
  assert.deepEqual(rules, Array(unanswered).fill("unanswered-call"));
  return result;
}

async function repair(file, { unanswered }) {
  const result = await run([BIN, "repair", file, "-o", `${file}.repaired`, "--json"], `${file}.repair`);
  const { changes, remaining } = JSON.parse(result.stdout);
  assert.deepEqual([result.status, changes.length, remaining.length], [0, unanswered, 0]);
  assert.ok(statSync(`${file}.repaired`).size > statSync(file).size);
  return result;
}

/** Runs Node with an empty environment and its output in a file, and gives its time and its peak memory too. */
export async function run(args, outputFile) {
  const output = openSync(outputFile, "w");
  const started = performance.now();
  const child = spawn(process.execPath, ["-r", here("report-memory.cjs"), ...args], {
    env: {},
    stdio: ["ignore", output, "pipe", "pipe"],
  });
  const [[status], stderr, kibibytes] = await Promise.all([once(child, "exit"), ...child.stdio.slice(2).map(text)]);
  const time = performance.now() - started;
  closeSync(output);
  assert.ok(status === 0 || status === 1, stderr);
  return { status, time, megabytes: Math.round((kibibytes * 1024) / 1e6), stdout: readFileSync(outputFile, "utf8") };
}
