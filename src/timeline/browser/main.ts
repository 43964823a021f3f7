// The script of the timeline's page, which runs in the browser.
import type { PageFacts, PageRow } from "../page/page-model";
import { chosenRows, controls, offerChoices, readChoices, writeChoices, type Choices } from "./controls";
import { byId } from "./dom";
import { drawAxis, drawSessionAxis } from "./draw-axis";
import { drawRow } from "./draw-row";
import { listenToKeys } from "./keys";
import { Place, type Spot } from "./place";
import { RowList } from "./row-list";
import { Search } from "./search";

/** What the browser's history keeps of the page, for Back and for a reload. Rows are given by their indexes. */
interface SavedView {
  choices: Choices;
  opened: number[];
  spot?: { row: number; top: number };
}

const dataOf = <T>(name: string) =>
  Array.from(document.querySelectorAll(`script.${name}`), (part) => JSON.parse(part.textContent!) as T);
const { sessions, scaleMs } = dataOf<PageFacts>("facts")[0]!;
const rows = dataOf<PageRow[]>("rows").flat();
const list = new RowList(byId("rows"));
const place = new Place(list);
/** The rows that the reader has opened. They stay open when the list changes. */
const opened = new Set<PageRow>();
/** Where to go back to from a filter that found nothing. */
let spotBeforeFilter: Spot | undefined;

function render(): void {
  const choices = readChoices();
  const search = new Search(choices.search);
  const isSorted = choices.order === "slowest";
  const isOpen = (row: PageRow) => opened.has(row) || search.findsInside(row);
  list.show(chosenRows(rows, choices, search), (row, before) => {
    const item = drawRow(row, { search, isSorted, isOpen });
    if (isSorted) return before ? [item] : [drawAxis("Slowest first", "", scaleMs), item];
    return row.session === before?.session ? [item] : [drawSessionAxis(sessions[row.session]!, scaleMs), item];
  });
  byId("count").textContent = `${list.rows.length} of ${rows.length} rows`;
}

/** A filter that lets more rows in keeps the reader's place. A narrower one, or a sort, starts from its first row. */
function onChoice({ target }: Event): void {
  const countBefore = list.rows.length;
  const spot = place.spot() ?? spotBeforeFilter;
  if (countBefore === rows.length) spotBeforeFilter = spot;
  // The hit that the reader is looking at stays open when the search is cleared.
  const isCleared = target === controls.search && controls.search.value === "";
  if (isCleared && spot && list.itemOf(spot.row)?.querySelector("[open]")) opened.add(spot.row);
  render();
  const isNewSort = target === controls.order && controls.order.value === "slowest";
  const keepsPlace = spot && !isNewSort && list.rows.length >= countBefore;
  if (!keepsPlace || !place.returnTo(spot)) place.goToStart();
  save();
}

function onTouch({ type, target }: Event): void {
  const row = list.rowAt(target as Element);
  if (!row) return;
  place.current = row;
  const summary = (target as Element).closest("summary");
  if (type === "click" && summary) {
    // The click has yet to open or close the row.
    if (summary.parentElement!.hasAttribute("open")) opened.delete(row);
    else opened.add(row);
    save();
  }
}

function save(): void {
  const spot = scrollY > 0 ? place.spot() : undefined;
  const view: SavedView = {
    choices: readChoices(),
    opened: Array.from(opened, (row) => rows.indexOf(row)),
    spot: spot && { row: rows.indexOf(spot.row), top: spot.top },
  };
  history.replaceState(view, "");
}

function restore(view: SavedView | null): void {
  if (view) writeChoices(view.choices);
  // The file may have been written anew, without the tool or the outcome that was chosen.
  for (const select of [controls.tool, controls.show]) if (select.selectedIndex < 0) select.value = "";
  for (const index of view?.opened ?? []) if (rows[index]) opened.add(rows[index]);
  render();
  if (view?.spot) place.returnTo({ row: rows[view.spot.row]!, top: view.spot.top });
}

// The browser would scroll by pixels, and rows that are not made yet have only a guessed height.
history.scrollRestoration = "manual";
offerChoices(rows);
restore(history.state as SavedView | null);
for (const control of Object.values(controls)) control.addEventListener("input", onChoice);
for (const type of ["click", "focusin"]) byId("rows").addEventListener(type, onTouch);
document.addEventListener("scrollend", save);
listenToKeys(list, place);
