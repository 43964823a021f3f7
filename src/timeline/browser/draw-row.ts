import { durationText } from "../duration-text";
import type { Block, PageCall, PageFinding, PageRow } from "../page/page-model";
import { element } from "./dom";
import type { Search } from "./search";

const DIFF_TAGS: Record<string, string> = { "+": "ins", "-": "del" };
const FIRST_FINDINGS = 3;

/** How rows are drawn just now. */
export interface Drawing {
  search: Search;
  /** Bars then all start at the left edge. */
  isSorted: boolean;
  isOpen(row: PageRow): boolean;
}

/** A row with its findings. What is inside it is made only when it is opened. */
export function drawRow(row: PageRow, drawing: Drawing): HTMLElement {
  const { kind, call, depth, findings } = row;
  const classes = ["row", kind, call?.outcome.replace(" ", "-"), depth > 0 && "nested"].filter(Boolean);
  const details = element("details", classes.join(" "), summaryOf(row, drawing)) as HTMLDetailsElement;
  const fill = () =>
    details.append(element("div", "body", ...row.blocks.flatMap((one) => blockOf(one, drawing.search))));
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
  const item = element("div", "item", details);
  if (findings) item.append(findingsOf(findings, drawing.search));
  return item;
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

function summaryOf({ label, headline, depth, call, marks = [] }: PageRow, { search, isSorted }: Drawing): HTMLElement {
  const marked = (tag: string, className: string, text: string) => element(tag, className, ...search.marked(text));
  const name = marked("b", "label", label);
  name.title = label;
  const state = element("span", "state", ...marks.map((mark) => marked("span", "badge", mark)));
  const summary = element("summary", "", element("span", "what", name, marked("span", "text", headline)), state);
  summary.style.setProperty("--depth", String(isSorted ? Math.min(depth, 1) : depth));
  if (call) {
    state.append(marked("span", "status", call.status));
    summary.append(marked("span", "duration", durationText(call.durationMs)), trackOf(call, isSorted));
  }
  return summary;
}

function trackOf({ bar }: PageCall, isSorted: boolean): HTMLElement {
  if (!bar) return element("span", "track");
  const [left, width] = bar;
  const drawn = element("span", "bar");
  drawn.style.left = isSorted ? "0" : `${left * 100}%`;
  drawn.style.width = `${width * 100}%`;
  return element("span", "track", drawn);
}

function blockOf({ label, text, isDiff }: Block, search: Search): HTMLElement[] {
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

/** One message may have thousands of findings, so all but the first few, with the hits in front, wait for a click. */
function findingsOf(findings: readonly PageFinding[], search: Search): HTMLElement {
  const isHit = ({ text }: PageFinding) => search.hitsIn(text).length > 0;
  const ordered = [...findings.filter(isHit), ...findings.filter((finding) => !isHit(finding))];
  const list = element("div", "findings", ...ordered.slice(0, FIRST_FINDINGS).map((one) => findingOf(one, search)));
  const rest = ordered.slice(FIRST_FINDINGS);
  if (rest.length === 0) return list;
  const more = list.appendChild(element("button", "", `Show ${rest.length} more`));
  more.addEventListener("click", () => {
    for (const finding of rest) list.append(findingOf(finding, search));
    more.hidden = true;
  });
  return list;
}

function findingOf({ severity, text, command }: PageFinding, search: Search): HTMLElement {
  const mend =
    command === undefined
      ? element("span", "mend", "No command mends this.")
      : element("span", "mend", "To mend, with the session closed: ", element("code", "", ...search.marked(command)));
  const level = element("b", "", ...search.marked(severity));
  return element("p", `finding ${severity}`, level, " ", ...search.marked(text), mend);
}
