import type { PageRow } from "../page/page-model";
import { readAddress, urlOf } from "./address";
import { readChoices, writeChoices } from "./controls";
import { byId } from "./dom";
import type { Place, Spot } from "./place";
import type { View } from "./view";

/** What an entry of the browser's history keeps beside its URL. Rows are given by their names. */
interface SavedView {
  opened: string[];
  folded: string[];
  spot?: { row: string; top: number };
  home?: { row: string; top: number };
}

/** Keeps the URL and the browser's history in step with the page, in both directions. */
export class Navigation {
  private readonly byName: Map<string, PageRow>;

  constructor(
    private readonly view: View,
    private readonly place: Place,
  ) {
    this.byName = new Map(Array.from(view.names, ([row, name]) => [name, row]));
  }

  /** Records the page as it is: as a new step for Back, or else in place of the current one. */
  record(how: "pushState" | "replaceState"): void {
    const { list, opened } = this.view;
    const shown = new Set(list.rows);
    const row = [...opened].reverse().find((one) => shown.has(one));
    history[how](this.saved(), "", urlOf({ ...readChoices(), row: row && this.nameOf(row) }));
  }

  /** Notes how far the reader has scrolled, and leaves the URL as it is. */
  notePlace(): void {
    history.replaceState(this.saved(), "");
  }

  /** Goes to an address of this page. The browser would do nothing if that is the current one. */
  follow(url: string): void {
    this.notePlace();
    history.pushState(null, "", url);
    this.restore();
    this.place.focus();
  }

  /** Shows what the URL says. An entry that the reader has been at is shown as it was left. */
  restore(): void {
    const address = readAddress();
    const saved = history.state as SavedView | null;
    const hadFocus = byId("rows").contains(document.activeElement);
    writeChoices(address);
    if (saved?.folded) this.showSaved(saved);
    else if (address.row !== "") this.showRow(address.row);
    else this.showChoices();
    if (hadFocus) this.place.focus();
    this.notePlace();
  }

  private showSaved({ opened, folded, spot, home }: SavedView): void {
    const { view, place } = this;
    this.fill(view.opened, opened);
    this.fill(view.subagents.folded, folded);
    view.render();
    const left = this.spotOf(spot);
    if (!left || !place.returnTo(left)) scrollTo(0, 0);
    place.setHome(this.spotOf(home));
  }

  private showRow(name: string): void {
    const { view, place } = this;
    const row = this.byName.get(name);
    if (!row) {
      this.showChoices();
      return view.tell(`This page has no row "${name}".`);
    }
    view.opened.delete(row);
    view.opened.add(row);
    view.subagents.reveal(row);
    view.render();
    if (!view.list.rows.includes(row)) {
      writeChoices({});
      view.render();
    }
    place.goTo(row);
  }

  private showChoices(): void {
    this.view.opened.clear();
    this.view.render();
    if (location.hash === "") scrollTo(0, 0);
    else byId("list").scrollIntoView();
    this.place.goToStart();
    this.place.setHome(undefined);
  }

  private saved(): SavedView {
    const { view, place } = this;
    const named = (spot: Spot | undefined) => spot && { row: this.nameOf(spot.row), top: spot.top };
    return {
      opened: Array.from(view.opened, (row) => this.nameOf(row)),
      folded: Array.from(view.subagents.folded, (row) => this.nameOf(row)),
      spot: named(scrollY > 0 ? place.spot() : undefined),
      home: named(place.home()),
    };
  }

  private nameOf(row: PageRow): string {
    return this.view.names.get(row)!;
  }

  /** The file may have been written anew, without a row that the history names. */
  private fill(rows: Set<PageRow>, names: readonly string[]): void {
    rows.clear();
    for (const row of names.map((name) => this.byName.get(name))) if (row) rows.add(row);
  }

  private spotOf(saved: SavedView["spot"]): Spot | undefined {
    const row = saved && this.byName.get(saved.row);
    return row && { row, top: saved.top };
  }
}
