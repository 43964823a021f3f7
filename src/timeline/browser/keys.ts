import { controls } from "./controls";
import type { Place } from "./place";
import type { RowList } from "./row-list";

const ARROW_STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };
const LETTER_STEPS: Record<string, number> = { j: 1, k: -1 };

/** `/` goes to the search box. The arrow keys, `j` and `k` go from row to row, and Tab from the controls to the rows. */
export function listenToKeys(list: RowList, place: Place): void {
  document.addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // The next element in the page's order is the first row, which may be far from where the reader is.
    if (event.key === "Tab" && !event.shiftKey && target === controls.order && place.isPastStart()) {
      event.preventDefault();
      return place.focus();
    }
    if (target.tagName === "SELECT") return;
    if (event.key === "/" && target !== controls.search) {
      event.preventDefault();
      controls.search.focus({ preventScroll: true });
      return;
    }
    const step = stepOf(event.key, target);
    if (step === undefined) return;
    event.preventDefault();
    const from = list.rowAt(target);
    // From outside the list, a key leads to the row that the reader is looking at.
    if (!from) return place.focus();
    const to = list.rows[list.rows.indexOf(from) + step];
    if (to) list.itemOf(to)?.querySelector("summary")?.focus();
  });
}

function stepOf(key: string, target: HTMLElement): number | undefined {
  // In the search box a letter is text, and in an output the arrows scroll it.
  if (target === controls.search) return ARROW_STEPS[key];
  if (target.closest(".body, .findings")) return LETTER_STEPS[key];
  return ARROW_STEPS[key] ?? LETTER_STEPS[key];
}
