// Prints each figure as it comes, and then the table of docs/reference/performance.md. Arguments select parts.
import { cpus, totalmem } from "node:os";
import * as commands from "./commands.mjs";
import { convert } from "./convert.mjs";
import { doctor } from "./doctor.mjs";
import { hook } from "./hook.mjs";
import * as library from "./library.mjs";
import { WORK } from "./limits.mjs";
import { sessions } from "./sessions/measure.mjs";
import { FORMATS } from "./streams/formats.mjs";
import { measureFormats } from "./streams/measure.mjs";

const selected = process.argv.slice(2);
const isSelected = (...names) => selected.length === 0 || names.some((name) => selected.includes(name));
const formats = Object.keys(FORMATS).filter((name) => isSelected("files", name));
const PARTS = { sessions, convert, hook, ...library, ...commands, doctor };

const known = [...Object.keys(PARTS), "files", ...Object.keys(FORMATS)];
const unknown = selected.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". The names are ${known.join(", ")}.`);
  process.exit(2);
}

const results = [];
for (const name of Object.keys(PARTS)) if (isSelected(name)) (await PARTS[name]()).forEach(record);
for await (const result of measureFormats(formats)) record(result);
printTable();
if (!results.every(holds)) process.exitCode = 1;

function holds({ work, figure }) {
  return work.holds(figure);
}

function record(result) {
  results.push(result);
  console.log(`${result.work.title}: ${result.name}: ${rangeText([result])}`);
}

function printTable() {
  const memory = Math.round(totalmem() / 2 ** 30);
  console.log(`\n${cpus().length} cores of ${cpus()[0].model}, ${memory} GB, Node ${process.version}:\n`);
  console.log("| Work | Beside | Measured | Limit |\n|---|---|---|---|");
  for (const work of Object.values(WORK)) {
    const cases = results.filter((result) => result.work === work);
    if (cases.length > 0) console.log(`| ${[work.title, work.beside, rangeText(cases), work.limit].join(" | ")} |`);
  }
}

/** From the lowest figure to the highest, marked if one is past the limit. */
function rangeText(cases) {
  const figures = cases.map(({ figure }) => figure);
  if (figures.some(Number.isNaN)) return "**not run**";
  const ends = new Set([Math.min(...figures), Math.max(...figures)].map(figureText));
  return [...ends].join("–") + cases[0].work.unit + (cases.every(holds) ? "" : " **missed**");
}

function figureText(figure) {
  const isTiny = figure > 0 && figure < 0.005;
  if (isTiny) return figure.toFixed(4);
  if (figure < 5) return figure.toFixed(2);
  return figure.toFixed(figure < 100 ? 1 : 0);
}
