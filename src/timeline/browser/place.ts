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
  current: PageRow | undefined;

  constructor(private readonly list: RowList) {}

  /** The current row while that is in sight, and otherwise the first that is. */
  spot(): Spot | undefined {
    const inSight = this.list.rowsInSight(byId("controls").getBoundingClientRect().bottom);
    const row = inSight.find((one) => one === this.current) ?? inSight[0];
    return row && { row, top: this.list.itemOf(row)!.getBoundingClientRect().top };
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
    const hidden = byId("controls").getBoundingClientRect().bottom - byId("rows").getBoundingClientRect().top;
    if (hidden > 0) scrollBy(0, -hidden);
  }
}
