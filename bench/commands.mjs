import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeHookLog } from "./hook-log.mjs";
import { node } from "./node-process.mjs";
import { atMost, medians, ms } from "./timing.mjs";
import { writeTranscript } from "./transcript.mjs";

const here = (file) => join(import.meta.dirname, file);
const BIN = here("../dist/cli/bin.js");

function memory(most, work, args, status) {
  const started = performance.now();
  const megabytes = Math.round(
    (node(["-r", here("report-memory.cjs"), BIN, ...args], { status }).output[3] * 1024) / 1e6,
  );
  return {
    work,
    ours: `${megabytes} MB, ${ms(performance.now() - started)}`,
    beside: "",
    must: `under ${most} MB`,
    holds: megabytes < most,
  };
}

export function files() {
  const folder = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  const [small, large, out] = ["small", "large", "out"].map((name) => join(folder, name));
  try {
    writeTranscript(small, 1e8);
    const [ours, floor] = medians(9, [() => node([BIN, "pairs", small]), () => node([here("parse-lines.cjs"), small])]);
    const rows = [atMost(2, "`pairs`, 100 MB", ours, floor, "split and `JSON.parse`")];
    if (process.env.QUICK) return rows;
    writeTranscript(large, 1e9);
    return [
      ...rows,
      atMost(12, "`pairs`, 1 GB", medians(3, [() => node([BIN, "pairs", large])])[0], ours, "100 MB"),
      memory(300, "`pairs`, 1 GB", ["pairs", large]),
      memory(400, "`check`, 1 GB", ["check", large], 1),
      memory(400, "`repair`, 1 GB", ["repair", large, "-o", out]),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function liveTrackerRow() {
  const megabytes = Number(node(["--expose-gc", here("live-tracker.mjs")], { output: "pipe" }).stdout) / 1e6;
  return {
    work: "A live tracker, after 1,000,000 ended calls",
    ours: `${megabytes.toFixed(1)} MB`,
    beside: "",
    must: "under 10 MB",
    holds: megabytes < 10,
  };
}

export function tracker() {
  if (process.env.QUICK) return [liveTrackerRow()];
  const folder = mkdtempSync(join(tmpdir(), "toolpact-bench-"));
  const log = join(folder, "hooks.jsonl");
  try {
    writeHookLog(log, 1e9);
    return [liveTrackerRow(), memory(300, "`pairs`, a 1 GB hook log", ["pairs", log])];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function conform() {
  return [["all built-ins"], ["the `pi` pack", "pi"]].map(([name, ...plugins]) => ({
    work: `\`conform\`, ${name}`,
    ours: ms(medians(5, [() => node([BIN, "conform", ...plugins])])[0]),
    beside: "",
    must: "",
    holds: true,
  }));
}
