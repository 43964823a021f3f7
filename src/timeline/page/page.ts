import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { escapeMarkup } from "../../text/markup";
import { printable } from "../../text/printable";
import type { Timeline } from "../model";
import { pageData } from "./page-rows";
import { STYLE } from "./page-style";
import { toolTotals } from "./tool-totals";

/** The build makes this file from ../browser/: see scripts/page-script.mjs. */
const SCRIPT_FILE = join(__dirname, "script.bundle.js");

/** The rows are in parts of about this many characters, so that the browser can show the header while it reads them. */
const PART_LENGTH = 1024 * 1024;

/** One page that needs nothing else, in pieces. */
export function* pageOf(title: string, timeline: Timeline): Generator<string> {
  const script = readFileSync(SCRIPT_FILE, "utf8");
  const { facts, rows } = pageData(timeline.conversations);
  yield headOf(title, script);
  yield bodyOf(title, timeline);
  yield dataElement("facts", JSON.stringify(facts));
  let part = "";
  for (const row of rows) {
    if (part.length > PART_LENGTH) {
      yield dataElement("rows", `[${part}]`);
      part = "";
    }
    part += (part === "" ? "" : ",") + JSON.stringify(row);
  }
  yield dataElement("rows", `[${part}]`);
  yield `<script>${script}</script>\n</html>\n`;
}

function headOf(title: string, script: string): string {
  // Even if some text did get in as markup, it could neither run nor reach the network.
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash("sha256", script, "base64")}'`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${escapeMarkup(printable(title))}</title>
<style>${STYLE}</style>
`;
}

function bodyOf(title: string, { calls, summary }: Timeline): string {
  // The script restores the controls after Back, together with the rows, so the browser must not.
  return `<header>
<div id="overview"><h1>${escapeMarkup(printable(title))}</h1>
${summary.map((line) => `<p class="summary">${escapeMarkup(line)}</p>`).join("\n")}</div>
${toolTotals(calls)}
</header>
<div id="legend"><span class="keys"><kbd>/</kbd> searches, <kbd>↑</kbd> <kbd>↓</kbd> move, <kbd>Enter</kbd> opens</span></div>
<div id="controls" role="search">
<input id="search" type="search" aria-label="Search" placeholder="Search text or an id" autocomplete="off">
<span id="count" role="status"></span>
<div class="choices">
<select id="file" aria-label="File" autocomplete="off" hidden><option value="">all files</option></select>
<select id="tool" aria-label="Tool" autocomplete="off"><option value="">all tools</option></select>
<select id="show" aria-label="Show" autocomplete="off"><option value="">all rows</option></select>
<select id="order" aria-label="Order" autocomplete="off"><option value="">in order</option><option value="slowest">slowest first</option></select>
</div>
</div>
<main id="list"><p id="notice" role="status"></p><div id="rows"><noscript>This page needs JavaScript.</noscript></div></main>
`;
}

function dataElement(name: string, json: string): string {
  return `<script class="${name}" type="application/json">${json.replaceAll("<", "\\u003c")}</script>\n`;
}

/** Whether a file that starts with this text is a page of toolpact's, of this release or an earlier one. */
export function isPage(start: string): boolean {
  const hasOurPolicy = start.includes(`content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-`);
  const hasOurStyle = start.includes("--success: #1a7f47; --failure: #c62832;");
  return start.startsWith('<!doctype html>\n<html lang="en">\n') && hasOurPolicy && hasOurStyle;
}
