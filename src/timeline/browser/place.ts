import type { PageRow } from "../page/page-model";
import { byId } from "./dom";
import type { RowList } from "./row-list";

/** A row, and how far it is from the top of the window. */
export interface Spot {
  row: PageRow;
  top: number;
}

/** Where the reader is in the list. */
export class Place {
  /** The row that the reader last touched, or that was last kept in sight. */
  private current: PageRow | undefined;
  /** The reader's own place, and where the page was left when a filter took that out of sight. */
  private kept: { home?: Spot; left?: Spot } | undefined;

  constructor(private readonly list: RowList) {}

  /** The current row while that is in sight, and otherwise the first that is. */
  spot(): Spot | undefined {
    const inSight = this.list.rowsInSight(byId("controls").getBoundingClientRect().bottom);
    const row = inSight.find((one) => one === this.current) ?? inSight[0];
    return row && { row, top: this.list.itemOf(row)!.getBoundingClientRect().top };
  }

  /** Where the reader last was by their own doing: a filter's jump does not count. At the top, they have no place yet. */
  home(): Spot | undefined {
    const spot = this.spot();
    if (this.kept && isSameSpot(spot, this.kept.left)) return this.kept.home;
    return this.isPastStart() || spot?.row === this.current ? spot : undefined;
  }

  /** Holds a place as the reader's own until they scroll or touch a row. */
  setHome(home: Spot | undefined): void {
    this.kept = { home, left: this.spot() };
  }

  touch(row: PageRow | undefined): void {
    this.current = row;
    this.kept = undefined;
  }

  /** Gives the focus to the row that the reader is looking at. */
  focus(): void {
    const row = this.spot()?.row ?? this.list.rows[0];
    if (row) this.list.itemOf(row)!.querySelector("summary")!.focus();
  }

  /** Brings a row into sight, with a few of those before it, and gives it the focus. */
  goTo(row: PageRow): void {
    this.returnTo({ row, top: byId("controls").offsetHeight + innerHeight / 8 });
    this.focus();
  }

  /** Whether the first row has been scrolled out of sight. */
  isPastStart(): boolean {
    return this.hiddenHeight() > 1;
  }

  /** Scrolls a row back to where it was. It gives false if the row is no longer shown. */
  returnTo({ row, top }: Spot): boolean {
    const item = this.list.itemOf(row);
    if (!item) return false;
    this.current = row;
    // A row that was open may now be closed, and its first line must not hide under the controls.
    const clearTop = Math.max(top, byId("controls").offsetHeight);
    scrollBy(0, item.getBoundingClientRect().top - clearTop);
    return true;
  }

  /** Scrolls up to the first row, unless that is in sight. */
  goToStart(): void {
    this.current = undefined;
    if (this.isPastStart()) scrollBy(0, -this.hiddenHeight());
  }

  private hiddenHeight(): number {
    return byId("controls").getBoundingClientRect().bottom - byId("list").getBoundingClientRect().top;
  }
}

function isSameSpot(a: Spot | undefined, b: Spot | undefined): boolean {
  return a && b ? a.row === b.row && Math.abs(a.top - b.top) < 2 : a === b;
}
