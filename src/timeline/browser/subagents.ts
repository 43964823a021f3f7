import { obtain } from "../../json/record";
import type { PageRow } from "../page/page-model";

/** The rows of subagents, by the row that they stand under, and which of those the reader has folded. */
export class Subagents {
  readonly folded = new Set<PageRow>();
  private readonly starters = new Map<PageRow, PageRow[]>();
  private readonly members = new Map<PageRow, PageRow[]>();

  constructor(rows: readonly PageRow[]) {
    const lastAtDepth: PageRow[] = [];
    for (const row of rows) {
      lastAtDepth[row.depth] = row;
      if (row.depth === 0) continue;
      const starters = lastAtDepth.slice(0, row.depth).filter(Boolean);
      this.starters.set(row, starters);
      for (const starter of starters) obtain(this.members, starter, () => []).push(row);
    }
  }

  /** All that stands under a row, at any depth. */
  under(row: PageRow): readonly PageRow[] {
    return this.members.get(row) ?? [];
  }

  hides(row: PageRow): boolean {
    return this.starters.get(row)?.some((starter) => this.folded.has(starter)) ?? false;
  }

  reveal(row: PageRow): void {
    for (const starter of this.starters.get(row) ?? []) this.folded.delete(starter);
  }
}
