import { counted } from "../../text/printable";
import type { PageFacts, PageRow } from "../page/page-model";
import { linkTo, nameRows } from "./address";
import { chosenRows, CUT_TRAIT, readChoices } from "./controls";
import { byId } from "./dom";
import { drawAxis, drawSessionAxis } from "./draw-axis";
import { drawRow } from "./draw-row";
import { RowList } from "./row-list";
import { Search } from "./search";
import { Subagents } from "./subagents";

/** The list of rows, as the controls and the reader's clicks leave it. */
export class View {
  readonly list = new RowList(byId("rows"));
  /** The rows that the reader has opened, the latest last. They stay open when the list changes. */
  readonly opened = new Set<PageRow>();
  readonly subagents: Subagents;
  readonly names: Map<PageRow, string>;

  constructor(
    readonly rows: readonly PageRow[],
    private readonly facts: PageFacts,
  ) {
    this.subagents = new Subagents(rows);
    this.names = nameRows(rows);
  }

  render(): void {
    const { rows, list, opened, subagents, names } = this;
    const { sessions, scaleMs } = this.facts;
    const choices = readChoices();
    const { file } = choices;
    const search = new Search(choices.search);
    const isSorted = choices.order === "slowest";
    // A fold must hide nothing that the reader has asked for.
    const isWhole = Object.values(choices).every((value) => value === "");
    const shown = isWhole ? rows.filter((row) => !subagents.hides(row)) : chosenRows(rows, choices, search);
    const isOpen = (row: PageRow) => opened.has(row) || file !== "" || search.findsInside(row);
    const drawing = { search, file, isSorted, isOpen, names, subagents: isWhole ? subagents : undefined };
    byId("list").classList.toggle("filtered", !isWhole);
    list.show(shown, (row, before) => {
      const item = drawRow(row, drawing);
      if (isSorted) return before ? [item] : [drawAxis("Slowest first", "", scaleMs), item];
      return row.session === before?.session ? [item] : [drawSessionAxis(sessions[row.session]!, scaleMs), item];
    });
    byId("count").textContent = `${shown.length} of ${rows.length} rows`;
    this.tell(...(shown.length === 0 && !isWhole ? ["No row fits. "] : []), ...(choices.search ? this.cutNote() : []));
  }

  /** Says something above the rows, until they are next drawn. */
  tell(...words: (Node | string)[]): void {
    byId("notice").replaceChildren(...words);
  }

  private cutNote(): (Node | string)[] {
    const count = this.rows.filter(({ isCut }) => isCut).length;
    if (count === 0) return [];
    const link = linkTo({ show: CUT_TRAIT }, counted(count, "row"));
    return ["Long text was cut in ", link, ". The search can't see what was left out."];
  }
}
