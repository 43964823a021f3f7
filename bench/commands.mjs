import { join } from "node:path";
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

export function conform() {
  return [["all built-ins"], ["the `pi` pack", "pi"]].map(([name, ...plugins]) => ({
    work: `\`conform\`, ${name}`,
    ours: ms(medians(5, [() => node([BIN, "conform", ...plugins])])[0]),
    beside: "",
    must: "",
    holds: true,
  }));
}
