import { obtain } from "../../json/record";
import { escapeMarkup } from "../../text/markup";
import { counted, printable } from "../../text/printable";
import { awaitedAgents } from "../awaited-agents";
import { OUTCOME_COLOURS, totalMs } from "../call-summary";
import { durationText } from "../duration-text";
import type { CountedCall } from "../model";

interface Column {
  heading: string;
  cell(calls: readonly CountedCall[]): string | number;
}

/** A table with a row for each tool, the one that took longest first. Its Time column adds up to the total. */
export function toolTotals(calls: readonly CountedCall[]): string {
  if (calls.length === 0) return "";
  const awaited = awaitedAgents(calls);
  const isAwaited = ({ agent }: CountedCall) => awaited.has(agent);
  const ownMs = (some: readonly CountedCall[]) => totalMs(some.filter((call) => !isAwaited(call)));

  const columns: Column[] = [{ heading: "Calls", cell: (some) => some.length }];
  for (const outcome of Object.keys(OUTCOME_COLOURS)) {
    const count = (some: readonly CountedCall[]) => some.filter((call) => call.outcome === outcome).length;
    if (outcome === "success" || count(calls) === 0) continue;
    columns.push({ heading: outcome[0]!.toUpperCase() + outcome.slice(1), cell: count });
  }
  columns.push({ heading: "Time", cell: (some) => durationText(ownMs(some)) });
  if (awaited.size > 0)
    columns.push({ heading: "In subagents", cell: (some) => durationText(totalMs(some.filter(isAwaited))) });

  const byTool = new Map<string, CountedCall[]>();
  for (const call of calls) obtain(byTool, call.tool, () => []).push(call);
  const tools = Array.from(byTool, ([name, own]) => ({ name, own, ms: ownMs(own) ?? 0 }));
  tools.sort((a, b) => b.ms - a.ms || b.own.length - a.own.length);
  const rows = tools.map(({ name, own }) => {
    const cells = columns.map(({ cell }) => `<td>${cell(own)}</td>`);
    const breakable = escapeMarkup(printable(name)).replace(/_+/g, "$&<wbr>");
    return `<tr><th scope="row">${breakable}</th>${cells.join("")}</tr>`;
  });
  const headings = columns.map(({ heading }) => `<th>${heading}</th>`);
  return `<div class="totals"><table aria-label="Totals of ${counted(tools.length, "tool")}">
<thead><tr><th>Tool</th>${headings.join("")}</tr></thead>
<tbody>${rows.join("")}</tbody>
</table></div>`;
}
