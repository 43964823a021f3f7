import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { obtain } from "../json/record";
import { escapeMarkup } from "../text/markup";
import { counted, printable } from "../text/printable";
import { OUTCOME_COLOURS } from "./call-summary";
import { durationText } from "./duration-text";
import type { CallFacts, Timeline } from "./model";
import { STYLE } from "./page-style";
import { drawWaterfall } from "./waterfall";

/** The build makes this file from page-script.ts: see scripts/page-script.mjs. */
const SCRIPT_FILE = join(__dirname, "page-script.bundle.js");
const ROWS_PER_PART = 1000;

/** One page that needs nothing else, in pieces, since it may be longer than a string can be. */
export function* pageOf({ title, rows, summary }: Timeline): Generator<string> {
  const script = readFileSync(SCRIPT_FILE, "utf8");
  // Even if some text did get in as markup, it could neither run nor reach the network.
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash("sha256", script, "base64")}'`;
  const byTool = new Map<string, CallFacts[]>();
  for (const { label, call } of rows) if (call) obtain(byTool, label, () => []).push(call);
  const time = (calls: CallFacts[]) =>
    calls.some(({ durationMs }) => durationMs !== null)
      ? calls.reduce((sum, { durationMs }) => sum + (durationMs ?? 0), 0)
      : null;
  const tools = [...byTool].sort(([, a], [, b]) => (time(b) ?? 0) - (time(a) ?? 0) || b.length - a.length);
  const totals = tools.map(([tool, calls]) => {
    const cells = [
      calls.length,
      calls.filter(({ outcome }) => outcome === "failure").length,
      durationText(time(calls)),
    ];
    return `<tr><th scope="row">${escapeMarkup(printable(tool))}</th>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`;
  });
  const options = (values: string[]) =>
    values.map((value) => `<option value="${escapeMarkup(value)}">${escapeMarkup(printable(value))}</option>`).join("");
  const findings = rows.reduce((sum, row) => sum + row.findings.length, 0);
  const name = escapeMarkup(printable(title));

  yield `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${name}</title>
<style>${STYLE}</style>
<header>
<div><h1>${name}</h1>
<p>${escapeMarkup(summary.join(". "))}${findings > 0 ? `. ${counted(findings, "finding")}` : ""}</p>
<p>Keys: / to search, arrows to move, Enter to open</p></div>
<div class="totals"><table aria-label="Totals by tool"><thead><tr><th>Tool</th><th>Calls</th><th>Failed</th><th>Time</th></tr></thead><tbody>${totals.join("")}</tbody></table></div>
</header>
<div class="controls" role="search">
<input id="search" type="search" aria-label="Search" placeholder="Search prompts, inputs and outputs">
<select id="tool" aria-label="Tool"><option value="">all tools</option>${options(tools.map(([tool]) => tool))}</select>
<select id="show" aria-label="Show"><option value="">everything</option>${options(["calls", ...Object.keys(OUTCOME_COLOURS), "findings"])}</select>
<span id="count" role="status"></span>
</div>
<main id="rows"><noscript>This page needs JavaScript.</noscript></main>
`;
  const drawn = drawWaterfall(rows);
  for (let at = 0; at < drawn.length; at += ROWS_PER_PART) {
    yield `<script class="data" type="application/json">${JSON.stringify(drawn.slice(at, at + ROWS_PER_PART)).replaceAll("<", "\\u003c")}</script>\n`;
  }
  yield `<script>${script}</script>\n</html>\n`;
}
