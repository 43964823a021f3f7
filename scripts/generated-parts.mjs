// Fills the parts of a hand-written page that restate data. A part starts with a line `<!-- generated: NAME -->`, and
// ends with a line `<!-- end -->`.
import { readFileSync } from "node:fs";

/** The page's text, with the text of each named part replaced. */
export function withParts(file, parts) {
  let page = readFileSync(file, "utf8");
  for (const [name, text] of Object.entries(parts)) {
    const start = `<!-- generated: ${name} -->`;
    const from = page.indexOf(start);
    const to = page.indexOf("<!-- end -->", from);
    if (from < 0 || to < 0) throw new Error(`${file}: the part "${name}" is missing, or has no end`);
    page = `${page.slice(0, from)}${start}\n\n${text}\n\n${page.slice(to)}`;
  }
  return page;
}

/** A Markdown table. The cells are Markdown too. */
export function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(headings), `|${"---|".repeat(headings.length)}`, ...rows.map(line)].join("\n");
}
