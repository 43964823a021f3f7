/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
// The script of the timeline's page, which runs in the browser. All of the user's text goes in as text nodes.
import { durationText } from "./duration-text";
import { statusText } from "./status-text";
import type { DrawnRow } from "./waterfall";

const ROWS_PER_CHUNK = 100;
const ROW_HEIGHT = 30;
const ARROW_STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };
const LETTER_STEPS: Record<string, number> = { j: 1, k: -1 };

const rows = [...document.querySelectorAll(".data")].flatMap((part) => JSON.parse(part.textContent!) as DrawnRow[]);
const byId = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const search = byId<HTMLInputElement>("search");
const tool = byId<HTMLSelectElement>("tool");
const show = byId<HTMLSelectElement>("show");
const list = byId("rows");

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function axisOf({ start, spanMs }: NonNullable<DrawnRow["axis"]>): HTMLElement {
  const from = start === undefined ? "no timestamps: durations only" : new Date(start).toLocaleString();
  return element(
    "div",
    "axis",
    element("span", "scale", element("span", "", from), element("span", "", durationText(spanMs))),
  );
}

function rowOf({ kind, label, text, depth, call, details, findings, bar }: DrawnRow): HTMLElement {
  const what = element("span", "what", element("b", "label", label), element("span", "text", text.slice(0, 400)));
  what.style.setProperty("--depth", String(depth));
  const summary = element("summary", "", what);
  const outcome = call?.outcome.replace(" ", "-") ?? "";
  if (call) {
    const track = element("span", "track");
    const drawn = bar && track.appendChild(element("span", "bar"));
    if (drawn) Object.assign(drawn.style, { left: `${bar[0] * 100}%`, width: `${bar[1] * 100}%` });
    summary.append(
      element("span", "status", statusText(call)),
      element("span", "duration", durationText(call.durationMs)),
      track,
    );
  }
  const body = element("details", `row ${kind} ${outcome} ${depth > 0 ? "nested" : ""}`, summary);
  const parts = call ? details : [{ label, text }];
  const fill = () =>
    body.append(
      element(
        "div",
        "body",
        ...parts.flatMap((part) => [element("h3", "", part.label), element("pre", "", part.text || "(empty)")]),
      ),
    );
  body.addEventListener("toggle", fill, { once: true });
  return element(
    "div",
    "",
    body,
    ...findings.map(({ severity, message, rule }) =>
      element("p", `finding ${severity}`, element("b", "", severity), ` ${message} [${rule}]`),
    ),
  );
}

// Only the rows near the window are made, so that ten thousand calls cost no more than a hundred.
const pending = new Map<Element, DrawnRow[]>();
const observer = new IntersectionObserver(
  (seen) => {
    for (const { isIntersecting, target } of seen) if (isIntersecting) fillChunk(target);
  },
  { rootMargin: "1500px" },
);

function fillChunk(chunk: Element | undefined): void {
  if (!chunk || !pending.has(chunk)) return;
  chunk.append(...pending.get(chunk)!.flatMap((row) => (row.axis ? [axisOf(row.axis), rowOf(row)] : rowOf(row))));
  (chunk as HTMLElement).style.height = "";
  pending.delete(chunk);
  observer.unobserve(chunk);
}

function isShown({ call, findings }: DrawnRow): boolean {
  if (show.value === "") return true;
  if (show.value === "findings") return findings.length > 0;
  if (show.value === "calls") return Boolean(call);
  return call?.outcome === show.value;
}

/** Each row's text in lower case. It is made at the first search, so that the page opens sooner. */
let haystacks: string[] | undefined;

function render(): void {
  const words = search.value.toLowerCase();
  if (words)
    haystacks ??= rows.map((row) =>
      [
        row.label,
        row.text,
        ...row.details.map(({ text }) => text),
        ...row.findings.map(({ message, rule }) => `${message} ${rule}`),
      ]
        .join("\n")
        .toLowerCase(),
    );
  const matching: DrawnRow[] = [];
  let axis: DrawnRow["axis"];
  rows.forEach((row, index) => {
    axis = row.axis ?? axis;
    if (
      !isShown(row) ||
      (tool.value && !(row.call && row.label === tool.value)) ||
      (words && !haystacks![index]!.includes(words))
    )
      return;
    // A bar keeps its axis when the call that had it is filtered out.
    matching.push({ ...row, axis: row.bar && axis });
    if (row.bar) axis = undefined;
  });
  observer.disconnect();
  pending.clear();
  list.replaceChildren();
  for (let at = 0; at < matching.length; at += ROWS_PER_CHUNK) {
    const chunk = list.appendChild(element("div", ""));
    pending.set(chunk, matching.slice(at, at + ROWS_PER_CHUNK));
    chunk.style.height = `${pending.get(chunk)!.length * ROW_HEIGHT}px`;
    observer.observe(chunk);
  }
  fillChunk(list.children[0]);
  byId("count").textContent = `${matching.length} of ${rows.length} rows`;
}

function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (event.ctrlKey || event.metaKey || event.altKey || target.tagName === "SELECT") return;
  if (event.key === "/" && target !== search) {
    event.preventDefault();
    search.focus();
  }
  // In the search box, a letter is text and moves nothing.
  const steps = target === search ? ARROW_STEPS : { ...ARROW_STEPS, ...LETTER_STEPS };
  const step = steps[event.key];
  if (!step) return;
  event.preventDefault();
  const chunk = target.closest("#rows > div");
  for (const neighbour of [chunk?.nextElementSibling, chunk?.previousElementSibling]) fillChunk(neighbour ?? undefined);
  const summaries = [...list.querySelectorAll("summary")];
  summaries[summaries.indexOf(target) + step]?.focus();
}

for (const control of [search, tool, show]) control.addEventListener("input", render);
document.addEventListener("keydown", onKey);
render();
