import { counted } from "../../text/printable";
import { durationText } from "../duration-text";
import type { Block, PageCall, PageRow } from "../page/page-model";
import { linkTo } from "./address";
import { element } from "./dom";
import { drawFaults } from "./draw-faults";
import type { Search } from "./search";
import type { Subagents } from "./subagents";

const DIFF_TAGS: Record<string, string> = { "+": "ins", "-": "del" };

/** How rows are drawn just now. */
export interface Drawing {
  search: Search;
  /** Bars then all start at the left edge. */
  isSorted: boolean;
  /** The file whose edits alone are shown, or else empty. */
  file: string;
  names: ReadonlyMap<PageRow, string>;
  /** Absent where the list is not whole, and so can't be folded. */
  subagents?: Subagents;
  isOpen(row: PageRow): boolean;
}

/** A row with its faults and its fold. What is inside it is made only when it is opened. */
export function drawRow(row: PageRow, drawing: Drawing): HTMLElement {
  const { kind, call, depth } = row;
  const classes = [
    "row",
    kind,
    call?.outcome.replace(" ", "-"),
    depth > 0 && "nested",
    call?.isBackground && "late",
  ].filter(Boolean);
  const details = element("details", classes.join(" "), summaryOf(row, drawing)) as HTMLDetailsElement;
  const fill = () => details.append(bodyOf(row, drawing));
  if (drawing.isOpen(row)) {
    details.open = true;
    fill();
  } else {
    const fillAndShow = () => {
      fill();
      showWhatMatters(details);
    };
    details.addEventListener("toggle", fillAndShow, { once: true });
  }
  const item = element("div", "item", details, ...drawFaults(row, drawing.search), ...foldOf(row, drawing));
  item.style.setProperty("--depth", String(drawing.isSorted ? Math.min(depth, 1) : depth));
  return item;
}

function bodyOf(row: PageRow, { search, file, names }: Drawing): HTMLElement {
  const blocks = row.blocks.filter((block) => file === "" || (block.file ?? file) === file);
  const { id, start } = row.call ?? {};
  const about = element("p", "about", linkTo({ row: names.get(row) }, "Link to this row"));
  if (start !== undefined) about.append(element("span", "", new Date(start).toLocaleString()));
  if (id !== undefined) about.append(element("code", "", ...search.marked(id)));
  return element("div", "body", ...blocks.flatMap((block) => blockOf(block, search)), about);
}

function foldOf(row: PageRow, { subagents }: Drawing): HTMLElement[] {
  const members = subagents?.under(row) ?? [];
  if (members.length === 0) return [];
  const calls = members.flatMap(({ call }) => call ?? []);
  const failures = calls.filter(({ outcome }) => outcome === "failure").length;
  const facts = [
    counted(calls.length, "call"),
    failures > 0 && counted(failures, "failure"),
    calls.some(({ isBackground }) => isBackground) && "in the background",
  ];
  const button = element("button", "fold", `Subagent: ${facts.filter(Boolean).join(", ")}`);
  button.setAttribute("aria-expanded", String(!subagents!.folded.has(row)));
  return [button];
}

/** Scrolls each long text of an open row to its first hit, or else a failed call's result to its end. */
export function showWhatMatters(details: Element): void {
  const texts = [...details.querySelectorAll("pre")];
  for (const pre of texts) {
    const hit = pre.querySelector("mark");
    if (hit) pre.scrollTop = hit.offsetTop - pre.clientHeight / 3;
    else if (pre === texts.at(-1) && details.matches(".failure")) pre.scrollTop = pre.scrollHeight;
  }
}

function summaryOf({ label, headline, call, marks = [] }: PageRow, { search, isSorted }: Drawing): HTMLElement {
  const marked = (tag: string, className: string, text: string) => element(tag, className, ...search.marked(text));
  const name = marked("b", "label", label);
  const state = element("span", "state", ...marks.map((mark) => marked("span", "badge", mark)));
  const summary = element("summary", "", element("span", "what", name, marked("span", "text", headline)), state);
  if (call) {
    if (call.parallel) state.prepend(element("span", "tag", `parallel ${call.parallel.join("/")}`));
    if (call.isBackground) state.prepend(element("span", "tag late", "background"));
    state.append(marked("span", "status", call.status));
    summary.append(marked("span", "duration", durationText(call.durationMs)), trackOf(call, isSorted));
  }
  return summary;
}

function trackOf({ bar, parallel }: PageCall, isSorted: boolean): HTMLElement {
  const track = element("span", "track");
  if (parallel && !isSorted) {
    const [number, count] = parallel;
    track.classList.add("joined");
    track.classList.toggle("first", number === 1);
    track.classList.toggle("last", number === count);
  }
  if (!bar) return track;
  const [left, width] = bar;
  const drawn = element("span", "bar");
  drawn.style.left = isSorted ? "0" : `${left * 100}%`;
  drawn.style.width = `${width * 100}%`;
  track.append(drawn);
  return track;
}

function blockOf({ label, text, isDiff }: Block, search: Search): HTMLElement[] {
  // A deleted or a moved file may have no lines to show.
  if (isDiff && text === "") return [element("h3", "", ...search.marked(label))];
  const pre = element("pre", "", ...(isDiff ? diffLines(text, search) : search.marked(text)));
  // With the focus, the arrow keys scroll it.
  pre.tabIndex = 0;
  return label === "" ? [pre] : [element("h3", "", ...search.marked(label)), pre];
}

function diffLines(text: string, search: Search): HTMLElement[] {
  const hits = search.hitsIn(text);
  return Array.from(text.matchAll(/[^\n]*\n|[^\n]+/g), ({ 0: line, index }) => {
    const tag = DIFF_TAGS[line[0]!] ?? "span";
    return element(tag, "", ...search.marked(text, hits, index, index + line.length));
  });
}
