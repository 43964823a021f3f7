import { obtain } from "../../json/record";
import { counted } from "../../text/printable";
import type { PageChange, PageRow } from "../page/page-model";
import { linkTo } from "./address";
import { element, firstOfMany } from "./dom";

const FIRST_FILES = 6;

/** What the header says beside the totals: the findings and the changed files. Each leads to its rows. */
export function drawOverview(rows: readonly PageRow[], names: ReadonlyMap<PageRow, string>): HTMLElement[] {
  return [...findingsLink(rows, names), ...changedFiles(rows)];
}

function findingsLink(rows: readonly PageRow[], names: ReadonlyMap<PageRow, string>): HTMLElement[] {
  const first = rows.find(({ findings }) => findings);
  if (!first) return [];
  const count = rows.reduce((sum, { findings = [] }) => sum + findings.length, 0);
  return [element("p", "summary", linkTo({ show: "findings", row: names.get(first) }, counted(count, "finding")))];
}

function changedFiles(rows: readonly PageRow[]): HTMLElement[] {
  const byPath = new Map<string, PageChange[]>();
  for (const change of rows.flatMap(({ changes = [] }) => changes)) obtain(byPath, change.path, () => []).push(change);
  if (byPath.size === 0) return [];
  const paths = [...byPath.keys()].sort((a, b) => a.localeCompare(b));
  const list = firstOfMany("files", paths, FIRST_FILES, (path) => fileLine(path, byPath.get(path)!));
  return [element("h2", "", `${counted(paths.length, "file")} changed`), list];
}

function fileLine(path: string, changes: readonly PageChange[]): HTMLElement {
  const added = changes.reduce((sum, change) => sum + change.added, 0);
  const removed = changes.reduce((sum, change) => sum + change.removed, 0);
  const movedFrom = changes.find((change) => change.movedFrom)?.movedFrom;
  const notes = [
    changes.length > 1 && counted(changes.length, "edit"),
    movedFrom && `moved from ${movedFrom}`,
    changes.at(-1)!.action === "delete" && "deleted",
    changes.every(({ isUnconfirmed }) => isUnconfirmed) && "unconfirmed",
  ].filter(Boolean);
  const line = element("p", "file", linkTo({ file: path }, path));
  if (added > 0) line.append(" ", element("span", "added", `+${added}`));
  if (removed > 0) line.append(" ", element("span", "removed", `−${removed}`));
  if (notes.length > 0) line.append(" ", element("span", "aside", notes.join(", ")));
  return line;
}

/** Explains the signs that these rows have. */
export function drawLegend(rows: readonly PageRow[]): HTMLElement[] {
  const calls = rows.flatMap(({ call }) => call ?? []);
  const entry = (sign: HTMLElement, meaning: string) => element("span", "", sign, ` ${meaning}`);
  const entries: HTMLElement[] = [];
  if (calls.some(({ bar }) => bar)) entries.push(entry(element("span", "swatch"), "duration, on one scale"));
  if (calls.some(({ parallel }) => parallel))
    entries.push(entry(element("span", "tag", "parallel"), "open at the same time"));
  if (calls.some(({ isBackground }) => isBackground))
    entries.push(entry(element("span", "tag late", "background"), "outlasted the call that started its subagent"));
  return entries;
}
