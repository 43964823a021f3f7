// What ten times the calls in one turn cost.
import assert from "node:assert";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkHistory, pairToolEvents, reorderToolUseAndHookMessages, repairHistory } from "../dist/index.js";
import { collect } from "./collect.mjs";
import { HISTORY_FORMATS, historyOf, hugeTurns } from "./histories.mjs";
import { compared, WORK } from "./limits.mjs";
import { node } from "./node-process.mjs";
import { medians } from "./timing.mjs";

const BIN = join(import.meta.dirname, "../dist/cli/bin.js");
const SIZES = [10_000, 1_000];
/** Smaller, since each of ten formats is read in four ways. */
const HISTORY_SIZES = [4_000, 400];

function growthRow(work, jobs, rounds, sizes = SIZES) {
  return compared(
    WORK.growth,
    `${work}, ${sizes[0].toLocaleString("en")} calls a turn`,
    ...medians(rounds, jobs, collect),
  );
}

function save(entries, file) {
  writeFileSync(file, entries.map((entry) => JSON.stringify(entry) + "\n").join(""));
  return file;
}

/** Runs a command on a file, and gives what it printed. */
function printed(command, file, flags = [], status = 0) {
  const output = openSync(`${file}.printed`, "w");
  node([BIN, command, file, ...flags], { output, messages: "ignore", status });
  closeSync(output);
  return readFileSync(`${file}.printed`, "utf8");
}

const isError = ({ severity }) => severity === "error";
const callsIn = (rounds) => rounds.flatMap(({ calls }) => calls);

/** A job for each way to read a history, which checks its answer. */
function jobsOf(format, size, folder) {
  const rounds = hugeTurns(size);
  const history = historyOf(format, rounds);
  const file = save(history, join(folder, `${size}.jsonl`));
  const { findings } = checkHistory(history);
  const { changes, messages } = repairHistory(history);
  assert.ok(changes.filter(({ rule }) => rule === "unanswered-call").length >= size - 1);
  assert.deepEqual(checkHistory(messages).findings, []);
  const calls = new RegExp(`^${callsIn(rounds).length} calls`, "m");
  const checkStatus = findings.some(isError) ? 1 : 0;
  return {
    repairHistory: () => assert.equal(repairHistory(history).changes.length, changes.length),
    check() {
      const report = JSON.parse(printed("check", file, ["--json"], checkStatus));
      assert.equal(report.findings.length, findings.length);
    },
    repair() {
      const report = JSON.parse(printed("repair", file, ["--json", "-o", `${file}.repaired`]));
      assert.equal(report.changes.length, changes.length);
    },
    pairs: () => assert.ok(calls.test(printed("pairs", file))),
  };
}

/** For each way to read a history, the row of the format in which it grows most. */
function historyRows(folder) {
  const worst = {};
  for (const format of HISTORY_FORMATS) {
    const [large, small] = HISTORY_SIZES.map((size) => jobsOf(format, size, folder));
    for (const work of Object.keys(large)) {
      // A command is slow, and far from its limit, so it runs only once.
      const rounds = work === "repairHistory" ? 5 : 1;
      const row = growthRow(`\`${work}\` (worst: \`${format}\`)`, [large[work], small[work]], rounds, HISTORY_SIZES);
      if (!worst[work] || row.figure > worst[work].figure) worst[work] = row;
    }
  }
  return Object.values(worst);
}

function pairing(size) {
  const rounds = hugeTurns(size);
  const event = (hook_event_name) => (call) => ({ hook_event_name, tool_use_id: call.id, tool_name: "Read" });
  const events = rounds.flatMap(({ calls, answered }) => [
    ...calls.map(event("PreToolUse")),
    ...answered.map(event("PostToolUse")),
    { hook_event_name: "Stop" },
  ]);
  const count = callsIn(rounds).length;
  return () => assert.equal(pairToolEvents(events).length, count);
}

function reordering(size) {
  const entries = historyOf("claude-code", hugeTurns(size));
  return () => {
    const ordered = reorderToolUseAndHookMessages(entries);
    const [call, result] = ordered.slice(1, 3).map(({ message }) => message.content[0]);
    assert.deepEqual([ordered.length, result.tool_use_id], [entries.length, call.id]);
  };
}

function timeline(size, folder) {
  const file = save(historyOf("claude-code", hugeTurns(size, ["answered"])), join(folder, `${size}.jsonl`));
  return () => assert.ok(printed("timeline", file, ["--html", "-"]).includes(`src/${size - 1}.ts`));
}

export function turns() {
  const folder = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  try {
    const rows = historyRows(folder);
    const timelines = SIZES.map((size) => timeline(size, folder));
    return [
      ...rows,
      growthRow("`timeline --html`", timelines, 3),
      growthRow("Pair", SIZES.map(pairing), 7),
      growthRow("Reorder", SIZES.map(reordering), 7),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
