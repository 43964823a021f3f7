import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { node } from "./node-process.mjs";
import { medians, ms } from "./timing.mjs";

const here = (file) => join(import.meta.dirname, file);
const BIN = here("../dist/cli/bin.js");

export function tracker() {
  const megabytes = Number(node(["--expose-gc", here("live-tracker.mjs")], { output: "pipe" }).stdout) / 1e6;
  return [
    {
      work: "A live tracker, after 1,000,000 ended calls",
      ours: `${megabytes.toFixed(1)} MB`,
      beside: "",
      must: "under 10 MB",
      holds: megabytes < 10,
    },
  ];
}

export function policyMemory() {
  const megabytes = Number(node(["--expose-gc", here("policy-memory.mjs")], { output: "pipe" }).stdout) / 1e6;
  const work = "Growth of a policy of 100 rules, over 60,000 new paths";
  return [{ work, ours: `${megabytes.toFixed(1)} MB`, beside: "", must: "under 2 MB", holds: megabytes < 2 }];
}

/** Each built-in pack runs once, and the slowest of them is then timed. */
export function conform() {
  const job = (pack) => () => node([BIN, "conform", pack]);
  const packs = readdirSync(here("../plugins")).flatMap((file) => (file.endsWith(".json") ? parse(file).name : []));
  const times = medians(1, packs.map(job));
  const slowest = packs[times.indexOf(Math.max(...times))];
  const [time] = medians(3, [job(slowest)]);
  const work = `\`conform\` on one pack (slowest: \`${slowest}\`)`;
  return [{ work, ours: ms(time), beside: "", must: "under 5 s", holds: time < 5000 }];
}
