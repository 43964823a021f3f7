import type { PageRow } from "../page/page-model";
import { byId } from "./dom";
import type { Search } from "./search";

/** The value of each control. An empty one changes nothing. */
export type Choices = Record<keyof typeof controls, string>;

export const controls = {
  search: byId<HTMLInputElement>("search"),
  file: byId<HTMLSelectElement>("file"),
  tool: byId<HTMLSelectElement>("tool"),
  show: byId<HTMLSelectElement>("show"),
  order: byId<HTMLSelectElement>("order"),
};

export const CHOICE_NAMES = Object.keys(controls) as (keyof Choices)[];

/** The choice of the Show control for rows that have lost some text. */
export const CUT_TRAIT = "cut text";

export function readChoices(): Choices {
  return Object.fromEntries(CHOICE_NAMES.map((name) => [name, controls[name].value])) as Choices;
}

export function writeChoices(choices: Partial<Choices>): void {
  for (const name of CHOICE_NAMES) {
    const control = controls[name];
    control.value = choices[name] ?? "";
    // An address may name a tool or a file that this page does not have.
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.value = "";
  }
  // The list of changed files leads here, so the control takes no room until then.
  if (controls.file.value !== "") controls.file.hidden = false;
}

/** Offers the files, tools, outcomes and marks that these rows have. */
export function offerChoices(rows: readonly PageRow[]): void {
  const files = new Set(rows.flatMap(({ changes = [] }) => changes.map(({ path }) => path)));
  for (const file of [...files].sort()) controls.file.add(new Option(file, file));
  const tools = new Set(rows.filter(({ call }) => call).map(({ label }) => label));
  for (const tool of [...tools].sort()) controls.tool.add(new Option(tool, tool));
  for (const trait of [...new Set(rows.flatMap(traitsOf))].sort()) controls.show.add(new Option(trait, trait));
}

/** The rows that fit the choices, in the chosen order. */
export function chosenRows(rows: readonly PageRow[], { file, tool, show, order }: Choices, search: Search): PageRow[] {
  const chosen = rows.filter((row) => {
    if ((tool !== "" || order === "slowest") && !row.call) return false;
    if (tool !== "" && row.label !== tool) return false;
    if (file !== "" && !row.changes?.some(({ path }) => path === file)) return false;
    if (show !== "" && !traitsOf(row).includes(show)) return false;
    return search.finds(row);
  });
  const durationOf = ({ call }: PageRow) => call?.durationMs ?? -1;
  return order === "slowest" ? chosen.sort((a, b) => durationOf(b) - durationOf(a)) : chosen;
}

/** The choices of the Show control that a row fits. */
function traitsOf({ call, marks = [], findings, changes, isCut }: PageRow): string[] {
  const traits: string[] = [...marks];
  if (call) traits.push("calls", call.outcome);
  if (findings) traits.push("findings");
  if (changes) traits.push("changed files");
  if (isCut) traits.push(CUT_TRAIT);
  if (call?.parallel) traits.push("parallel");
  if (call?.isBackground) traits.push("background");
  return traits;
}
