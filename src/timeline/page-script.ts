/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import type { DrawnRow } from "./waterfall";

/**
 * Runs in the page, where its own source is put: it may use nothing outside itself but its arguments.
 * All of the user's text goes in as text nodes.
 */
export function showTimeline(rows: DrawnRow[], duration: (ms: number | null) => string): void {
  const ROWS_PER_CHUNK = 100;
  const ROW_HEIGHT = 30;
  const byId = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
  const [search, tool, show, list] = [
    byId<HTMLInputElement>("search"),
    byId<HTMLSelectElement>("tool"),
    byId<HTMLSelectElement>("show"),
    byId("rows"),
  ];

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
      element("span", "scale", element("span", "", from), element("span", "", duration(spanMs))),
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
        element("span", "status", call.outcome),
        element("span", "duration", duration(call.durationMs)),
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
    (seen) => seen.forEach(({ isIntersecting, target }) => isIntersecting && fillChunk(target)),
    { rootMargin: "1500px" },
  );

  function fillChunk(chunk: Element | undefined): void {
    if (!chunk || !pending.has(chunk)) return;
    chunk.append(...pending.get(chunk)!.flatMap((row) => (row.axis ? [axisOf(row.axis), rowOf(row)] : rowOf(row))));
    (chunk as HTMLElement).style.height = "";
    pending.delete(chunk);
    observer.unobserve(chunk);
  }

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
    const isShown = ({ call, findings }: DrawnRow) =>
      show.value === "findings"
        ? findings.length > 0
        : show.value === "calls"
          ? call
          : !show.value || call?.outcome === show.value;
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
    const step = ({ ArrowDown: 1, ArrowUp: -1, ...(target !== search && { j: 1, k: -1 }) } as Record<string, number>)[
      event.key
    ];
    if (!step) return;
    event.preventDefault();
    const chunk = target.closest("#rows > div");
    for (const neighbour of [chunk?.nextElementSibling, chunk?.previousElementSibling])
      fillChunk(neighbour ?? undefined);
    const summaries = [...list.querySelectorAll("summary")];
    summaries[summaries.indexOf(target) + step]?.focus();
  }

  for (const control of [search, tool, show]) control.addEventListener("input", render);
  document.addEventListener("keydown", onKey);
  render();
}
