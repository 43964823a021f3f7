// Runs each peer beside toolpact, and prints the ratios. Names on the command line select benchmarks.
import { cpus, totalmem } from "node:os";
import * as commands from "./commands.mjs";
import * as hook from "./hook.mjs";
import * as library from "./library.mjs";

const selected = process.argv.slice(2);
console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}\n`,
);
console.log("| Work | Measured | Beside | Ratio | Must |\n|---|---|---|---|---|");
for (const [name, measure] of Object.entries({ ...library, ...commands, ...hook })) {
  if (selected.length > 0 && !selected.includes(name)) continue;
  for (const { work, ours, beside, ratio, must, holds } of await measure()) {
    console.log(`| ${work} | ${ours} | ${beside} | ${ratioText(ratio)} | ${must}${holds ? "" : " **FAILS**"} |`);
    if (!holds) process.exitCode = 1;
  }
}

function ratioText(ratio) {
  if (ratio === undefined) return "";
  if (ratio < 5) return ratio.toFixed(2);
  return ratio.toFixed(ratio < 100 ? 1 : 0);
}
