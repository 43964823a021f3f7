// The script of the timeline's page, which runs in the browser.
import type { PageFacts, PageRow } from "../page/page-model";
import { controls, offerChoices } from "./controls";
import { byId } from "./dom";
import { drawLegend, drawOverview } from "./draw-overview";
import { listenToKeys } from "./keys";
import { Navigation } from "./navigation";
import { Place } from "./place";
import { View } from "./view";

/** Browsers limit how often a page may write its history, and a held key scrolls many times a second. */
const SCROLL_REST_MS = 150;

const dataOf = <T>(name: string) =>
  Array.from(document.querySelectorAll(`script.${name}`), (part) => JSON.parse(part.textContent!) as T);
const view = new View(dataOf<PageRow[]>("rows").flat(), dataOf<PageFacts>("facts")[0]!);
const { rows, list, opened, subagents } = view;
const place = new Place(list);
const navigation = new Navigation(view, place);
/** The letters of one search are one step for Back. */
let isTyping = false;
let scrollTimer: ReturnType<typeof setTimeout> | undefined;

/** A filter keeps the reader's place, or brings it back once its row is shown again. A search or a sort starts at the top. */
function onChoice({ target }: Event): void {
  const isSearch = target === controls.search;
  const isCleared = (target as HTMLInputElement).value === "";
  const goesOn = isSearch && isTyping && !isCleared;
  if (!goesOn) navigation.notePlace();
  let home = place.home();
  if (isSearch && isCleared) {
    // A reader who had no place before the search stays at the hit, which stays open.
    home ??= place.spot();
    if (home && list.itemOf(home.row)?.querySelector("[open]")) opened.add(home.row);
  }
  view.render();
  const startsAnew = !isCleared && (isSearch || target === controls.order);
  if (startsAnew || !home || !place.returnTo(home)) place.goToStart();
  place.setHome(home);
  navigation.record(goesOn ? "replaceState" : "pushState");
  isTyping = isSearch && !isCleared;
}

function onClick(event: MouseEvent): void {
  const target = event.target as Element;
  const link = target.closest("a");
  if (link) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    isTyping = false;
    return navigation.follow(link.href);
  }
  const row = list.rowAt(target);
  if (!row) return;
  isTyping = false;
  place.touch(row);
  const summary = target.closest("summary");
  // The click has yet to open or close the row.
  if (summary) noteOpening(row, !summary.parentElement!.hasAttribute("open"));
  if (target.closest(".fold")) fold(row);
}

function noteOpening(row: PageRow, opens: boolean): void {
  navigation.notePlace();
  opened.delete(row);
  if (opens) opened.add(row);
  navigation.record(opens ? "pushState" : "replaceState");
}

function fold(row: PageRow): void {
  const topOf = () => list.itemOf(row)!.getBoundingClientRect().top;
  const top = topOf();
  if (!subagents.folded.delete(row)) subagents.folded.add(row);
  view.render();
  scrollBy(0, topOf() - top);
  list.itemOf(row)!.querySelector<HTMLElement>(".fold")!.focus({ preventScroll: true });
  navigation.record("replaceState");
}

// The browser would scroll by pixels, and rows that are not made yet have only a guessed height.
history.scrollRestoration = "manual";
byId("overview").append(...drawOverview(rows, view.names));
byId("legend").prepend(...drawLegend(rows));
offerChoices(rows);
navigation.restore();
for (const control of Object.values(controls)) control.addEventListener("input", onChoice);
document.addEventListener("click", onClick);
byId("rows").addEventListener("focusin", ({ target }) => place.touch(list.rowAt(target as Element)));
addEventListener("popstate", () => {
  isTyping = false;
  navigation.restore();
});
addEventListener("scroll", () => {
  clearTimeout(scrollTimer);
  scrollTimer = setTimeout(() => navigation.notePlace(), SCROLL_REST_MS);
});
listenToKeys(list, place);
