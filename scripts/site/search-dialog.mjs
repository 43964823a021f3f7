/* global document, window */
// Fills TypeDoc's search dialog, which still opens, closes and follows the arrow keys by itself.
import { searcherOf } from "./search.mjs";

const MOST_RESULTS = 20;
const EXCERPT = { before: 40, length: 160 };

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** The text, with each word that starts with one of the query's in a `mark`. */
function marked(text, pattern) {
  return text.split(pattern).map((part, index) => (index % 2 === 1 ? element("mark", "", part) : part));
}

function excerptOf(text, pattern) {
  const hit = text.search(pattern);
  const start = hit > EXCERPT.before ? text.indexOf(" ", hit - EXCERPT.before) + 1 : 0;
  const from = start > hit ? Math.max(hit, 0) : start;
  const end = from + EXCERPT.length;
  return `${from > 0 ? "… " : ""}${text.slice(from, end)}${end < text.length ? " …" : ""}`;
}

function resultOf({ url, title, place, text }, index, pattern) {
  const link = element(
    "a",
    "",
    element("span", "hit-title", ...marked(title, pattern)),
    element("span", "hit-place", place),
    element("span", "hit-text", ...marked(excerptOf(text, pattern), pattern)),
  );
  link.href = document.documentElement.dataset.base + url;
  link.tabIndex = -1;
  const item = element("li", "", link);
  item.id = `hit-${index}`;
  item.role = "option";
  return item;
}

function start() {
  const [dialog, field, results, status] = ["", "-input", "-results", "-status"].map((name) =>
    document.getElementById(`tsd-search${name}`),
  );
  let search;
  function show() {
    // The index is made at the first search, so that a page opens without that cost.
    search ??= searcherOf(window.searchRecords);
    const { records, words } = search(field.value);
    const found = records.slice(0, MOST_RESULTS);
    const pattern = new RegExp(`\\b((?:${words.join("|")})\\w*)`, "i");
    results.replaceChildren(...found.map((record, index) => resultOf(record, index, pattern)));
    status.textContent = found.length === 0 && field.value.trim() ? "Nothing has any of these words." : "";
    // Enter opens the first result.
    results.firstElementChild?.setAttribute("aria-selected", "true");
    field.setAttribute("aria-activedescendant", results.firstElementChild?.id ?? "");
  }
  status.textContent = "";
  field.addEventListener("input", show);
  // A result on the same page loads no new page, which would have closed the dialog.
  results.addEventListener("click", () => dialog.dispatchEvent(new Event("cancel")));
  if (field.value) show();
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
else start();
