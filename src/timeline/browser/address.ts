import type { PageRow } from "../page/page-model";
import { CHOICE_NAMES, type Choices } from "./controls";
import { element } from "./dom";

/** What the fragment of the page's URL says: the value of each control, and the name of the row to open. */
export interface Address extends Choices {
  row: string;
}

const KEYS = [...CHOICE_NAMES, "row"] as const;

export function readAddress(): Address {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(KEYS.map((key) => [key, given.get(key) ?? ""])) as Record<keyof Address, string>;
}

export function urlOf(address: Partial<Address>): string {
  const fragment = String(new URLSearchParams(KEYS.flatMap((key) => (address[key] ? [[key, address[key]]] : []))));
  return location.href.split("#")[0] + (fragment === "" ? "" : `#${fragment}`);
}

export function linkTo(address: Partial<Address>, ...children: (Node | string)[]): HTMLElement {
  const link = element("a", "", ...children);
  link.setAttribute("href", urlOf(address));
  return link;
}

/** Names each row for its address. A call goes by its id, which holds when the page is made again of a longer session. */
export function nameRows(rows: readonly PageRow[]): Map<PageRow, string> {
  const taken = new Set<string>();
  const names = new Map<PageRow, string>();
  for (const [index, row] of rows.entries()) {
    let name = row.call?.id ?? String(index + 1);
    while (taken.has(name)) name += `.${index + 1}`;
    taken.add(name);
    names.set(row, name);
  }
  return names;
}
