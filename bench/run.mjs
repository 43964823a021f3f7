// Runs each peer beside toolpact, and prints the ratios. Names on the command line select benchmarks.
import { cpus, totalmem } from "node:os";
import * as commands from "./commands.mjs";
import { convert } from "./convert.mjs";
import { doctor } from "./doctor.mjs";
import * as hook from "./hook.mjs";
import * as library from "./library.mjs";
import { sessions } from "./sessions/measure.mjs";
import { FORMATS } from "./streams/formats.mjs";
import { HEADINGS, measureFormat } from "./streams/measure.mjs";

const PARTS = { ...library, ...commands, ...hook, convert, doctor, sessions };

const selected = process.argv.slice(2);
const known = [...Object.keys(PARTS), "files", ...Object.keys(FORMATS)];
const unknown = selected.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". The names are ${known.join(", ")}.`);
  process.exit(2);
}
const isSelected = (...names) => selected.length === 0 || names.some((name) => selected.includes(name));

console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`,
);

const parts = Object.keys(PARTS).filter((name) => isSelected(name));
if (parts.length > 0) printHeadings(["Work", "Measured", "Beside", "Ratio", "Must"]);
for (const name of parts) {
  for (const { work, ours, beside, ratio, must, holds } of await PARTS[name]())
    printRow([work, ours, beside, ratioText(ratio), judged({ text: must, holds })]);
}

const formats = Object.keys(FORMATS).filter((name) => isSelected("files", name));
if (formats.length > 0) printHeadings(HEADINGS);
for (const name of formats) {
  const cells = await measureFormat(FORMATS[name]);
  printRow(HEADINGS.map((_, column) => judged(cells[column] ?? { text: "" })));
}

function printHeadings(headings) {
  console.log();
  printRow(headings);
  console.log(`|${"---|".repeat(headings.length)}`);
}

function printRow(cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

/** A cell's text. A figure past its limit is marked, and fails the run. */
function judged({ text, holds = true }) {
  if (holds) return text;
  process.exitCode = 1;
  return `${text}: **missed**`;
}

function ratioText(ratio) {
  if (ratio === undefined) return "";
  if (ratio < 5) return ratio.toFixed(2);
  return ratio.toFixed(ratio < 100 ? 1 : 0);
}
