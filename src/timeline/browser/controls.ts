import type { PageRow } from "../page/page-model";
import { byId } from "./dom";
import type { Search } from "./search";

/** The value of each control. An empty one changes nothing. */
export type Choices = Record<keyof typeof controls, string>;

export const controls = {
  search: byId<HTMLInputElement>("search"),
  tool: byId<HTMLSelectElement>("tool"),
  show: byId<HTMLSelectElement>("show"),
  order: byId<HTMLSelectElement>("order"),
};

export function readChoices(): Choices {
  const { search, tool, show, order } = controls;
  return { search: search.value, tool: tool.value, show: show.value, order: order.value };
}

export function writeChoices(choices: Choices): void {
  for (const [name, control] of Object.entries(controls)) control.value = choices[name as keyof Choices];
}

/** Offers the tools, outcomes and marks that these rows have. */
export function offerChoices(rows: readonly PageRow[]): void {
  const tools = new Set(rows.filter(({ call }) => call).map(({ label }) => label));
  for (const tool of [...tools].sort()) controls.tool.add(new Option(tool, tool));
  for (const trait of [...new Set(rows.flatMap(traitsOf))].sort()) controls.show.add(new Option(trait, trait));
}

/** The rows that fit the choices, in the chosen order. */
export function chosenRows(rows: readonly PageRow[], { tool, show, order }: Choices, search: Search): PageRow[] {
  const chosen = rows.filter((row) => {
    if ((tool !== "" || order === "slowest") && !row.call) return false;
    if (tool !== "" && row.label !== tool) return false;
    if (show !== "" && !traitsOf(row).includes(show)) return false;
    return search.finds(row);
  });
  const durationOf = ({ call }: PageRow) => call?.durationMs ?? -1;
  return order === "slowest" ? chosen.sort((a, b) => durationOf(b) - durationOf(a)) : chosen;
}

/** The choices of the Show control that a row fits. */
function traitsOf({ call, marks = [], findings }: PageRow): string[] {
  const traits: string[] = [...marks];
  if (call) traits.push("calls", call.outcome);
  if (findings) traits.push("findings");
  return traits;
}
