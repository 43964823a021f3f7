import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { measured, WORK } from "./limits.mjs";
import { node } from "./node-process.mjs";
import { medians } from "./timing.mjs";

const here = (file) => join(import.meta.dirname, file);
const BIN = here("../dist/cli/bin.js");

const heapGrowth = (script) => Number(node(["--expose-gc", here(script)], { output: "pipe" }).stdout) / 1e6;

export function tracker() {
  return [measured(WORK.trackerMemory, "released after each event", heapGrowth("live-tracker.mjs"))];
}

export function policyMemory() {
  return [measured(WORK.policyMemory, "100 rules", heapGrowth("policy-memory.mjs"))];
}

/** Each built-in pack runs once, and the slowest of them is then timed. */
export function conform() {
  const job = (pack) => () => node([BIN, "conform", pack]);
  const packs = readdirSync(here("../plugins")).flatMap((file) => (file.endsWith(".json") ? parse(file).name : []));
  const times = medians(1, packs.map(job));
  const slowest = packs[times.indexOf(Math.max(...times))];
  const [time] = medians(3, [job(slowest)]);
  return [measured(WORK.conform, slowest, time / 1000)];
}
