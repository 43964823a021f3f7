import assert from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { compared, measured, WORK } from "../limits.mjs";
import { median } from "../timing.mjs";
import { FORMATS } from "./formats.mjs";

const here = (file) => join(import.meta.dirname, file);
const BIN = here("../../dist/cli/bin.js");
const ROUNDS = 5;
const SIZES = process.env.QUICK ? [1e8] : [1e8, 1e9];
/** What is not timed is done for this many formats at once: writing the files, and `check` and `repair`. */
const AT_ONCE = 2;

/** Measures the commands on the formats with these names. */
export async function* measureFormats(names) {
  for (let first = 0; first < names.length; first += AT_ONCE) {
    const folder = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
    try {
      const samples = await Promise.all(names.slice(first, first + AT_ONCE).map((name) => written(name, folder)));
      for (const sample of samples) yield* await measurePairs(sample);
      yield* (await Promise.all(samples.map(measureRepairs))).flat();
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
}

/** A format, with its small file and its large one. */
async function written(name, folder) {
  const paths = SIZES.map((size) => join(folder, `${name}-${size}.jsonl`));
  const args = paths.flatMap((path, index) => [path, String(SIZES[index])]);
  const { stdout } = await run([here("write-files.mjs"), name, ...args], join(folder, `${name}.counts`));
  const [small, large] = JSON.parse(stdout).map((counts, index) => ({ file: paths[index], ...counts }));
  return { ...FORMATS[name], small, large };
}

async function measurePairs({ title, small, large }) {
  const ours = [];
  const floor = [];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push((await pairs(small)).time);
    floor.push((await run([here("parse-lines.cjs"), small.file], `${small.file}.parsed`)).time);
  }
  const besideFloor = compared(WORK.pairs, title, median(ours), median(floor));
  if (!large) return [besideFloor];
  const { time, megabytes } = await pairs(large);
  return [
    besideFloor,
    compared(WORK.largePairs, title, time, median(ours)),
    measured(WORK.pairsMemory, title, megabytes),
  ];
}

/** `check` and `repair` read histories, not logs. */
async function measureRepairs({ title, isHistory, large }) {
  if (!isHistory || !large) return [];
  const memoryOf = async (command) =>
    measured(WORK.repairMemory, `${title}, ${command.name}`, (await command(large)).megabytes);
  return Promise.all([check, repair].map(memoryOf));
}

async function pairs({ file, calls, unanswered }) {
  const result = await run([BIN, "pairs", file], `${file}.pairs`);
  const totals = new RegExp(`^${calls} calls: ${calls - unanswered} (success|ended), ${unanswered} no result`, "m");
  assert.equal(result.status, 0);
  assert.ok(totals.test(result.stdout), `pairs did not print ${totals}`);
  return result;
}

async function check({ file, unanswered }) {
  const result = await run([BIN, "check", file, "--json"], `${file}.check`);
  const rules = JSON.parse(result.stdout).findings.map(({ rule }) => rule);
  assert.deepEqual(rules, Array(unanswered).fill("unanswered-call"));
  return result;
}

async function repair({ file, unanswered }) {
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
