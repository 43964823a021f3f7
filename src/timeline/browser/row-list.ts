import type { PageRow } from "../page/page-model";
import { element } from "./dom";
import { showWhatMatters } from "./draw-row";

const ROWS_PER_CHUNK = 100;
/** The height of a closed row on a wide screen, which stands in for that of a row which is not made yet. */
const ROW_HEIGHT = 30;

/** Makes the elements for a row, given the one before it. The last of them is the row's own. */
export type RowDrawer = (row: PageRow, before: PageRow | undefined) => HTMLElement[];

/** The rows on the page. Only those near the window are made, so that ten thousand cost no more than a hundred. */
export class RowList {
  rows: readonly PageRow[] = [];
  private draw: RowDrawer = () => [];
  private chunks: HTMLElement[] = [];
  /** The index of the first row of each chunk that is not made yet. */
  private readonly unmade = new Map<Element, number>();
  private readonly items = new Map<PageRow, HTMLElement>();
  private readonly rowsByItem = new WeakMap<Element, PageRow>();
  private readonly observer = new IntersectionObserver(
    (seen) => {
      for (const { isIntersecting, target } of seen) if (isIntersecting) this.make(target as HTMLElement);
    },
    { rootMargin: "1500px" },
  );

  constructor(private readonly container: HTMLElement) {}

  /** Shows these rows in place of the others. */
  show(rows: readonly PageRow[], draw: RowDrawer): void {
    this.rows = rows;
    this.draw = draw;
    this.observer.disconnect();
    this.unmade.clear();
    this.items.clear();
    this.container.replaceChildren();
    this.chunks = [];
    for (let first = 0; first < rows.length; first += ROWS_PER_CHUNK) {
      const chunk = this.container.appendChild(element("div", ""));
      chunk.style.height = `${Math.min(ROWS_PER_CHUNK, rows.length - first) * ROW_HEIGHT}px`;
      this.chunks.push(chunk);
      this.unmade.set(chunk, first);
      this.observer.observe(chunk);
    }
    this.make(this.chunks[0]);
  }

  /** A row's element, which is made if need be, with its neighbours. It is undefined for a row that is not shown. */
  itemOf(row: PageRow): HTMLElement | undefined {
    const index = this.rows.indexOf(row);
    if (index < 0) return undefined;
    const chunk = Math.floor(index / ROWS_PER_CHUNK);
    for (const near of [chunk - 1, chunk, chunk + 1]) this.make(this.chunks[near]);
    return this.items.get(row);
  }

  /** The row that an element is in. */
  rowAt(target: Element): PageRow | undefined {
    const item = target.closest(".item");
    return item ? this.rowsByItem.get(item) : undefined;
  }

  /** The rows that are in the window below `top`, in order. */
  rowsInSight(top: number): PageRow[] {
    const isInSight = (one: Element) => {
      const box = one.getBoundingClientRect();
      return box.bottom > top && box.top < innerHeight;
    };
    const items = [...this.container.querySelectorAll(".item")].filter(isInSight);
    return items.map((item) => this.rowsByItem.get(item)!);
  }

  private make(chunk: HTMLElement | undefined): void {
    const first = chunk && this.unmade.get(chunk);
    if (!chunk || first === undefined) return;
    this.unmade.delete(chunk);
    this.observer.unobserve(chunk);
    this.rows.slice(first, first + ROWS_PER_CHUNK).forEach((row, offset) => {
      const elements = this.draw(row, this.rows[first + offset - 1]);
      const item = elements.at(-1)!;
      this.items.set(row, item);
      this.rowsByItem.set(item, row);
      chunk.append(...elements);
    });
    chunk.style.height = "";
    for (const details of chunk.querySelectorAll("details[open]")) showWhatMatters(details);
  }
}
