import { obtain } from "../../json/record";
import { counted, printable } from "../../text/printable";
import type { CaseResult } from "../report";
import { failureLines, requirementsOf, type ReportContext } from "./failure-lines";

const MOST_NAMED = 5;

/** The first result with some cause, and the others with that cause. */
export type Fold = [first: CaseResult, ...others: CaseResult[]];

/** The results of which a reader must be told more than the status, grouped by cause. */
export function foldFailures(results: readonly CaseResult[]): Fold[] {
  const folds = new Map<string, CaseResult[]>();
  for (const result of results) {
    const { provider, kind, status, breaks } = result;
    if (status !== "failed" && status !== "error" && status !== "warned") continue;
    obtain(folds, JSON.stringify([provider, kind, status, breaks, symptomOf(result)]), () => []).push(result);
  }
  return [...folds.values()] as Fold[];
}

/** What went wrong, apart from the item of a list in which it showed. */
function symptomOf({ message = "", pointer, actual }: CaseResult): string[] {
  if (!pointer) return [message];
  const field = pointer.replace(/\/\d+(?=\/|$)/g, "/*");
  // A named field that is absent has one cause, whatever each case expected in it. An absent item may have many.
  if (actual === undefined && !field.endsWith("/*")) return [field];
  return [field, message.replace(pointer, "")];
}

/** The first failure in full, and a line for the others. */
export function foldLines([first, ...others]: Fold, context: ReportContext): string[] {
  const lines = failureLines(first, context);
  if (others.length === 0) return lines;
  const requirements = [...new Set(others.flatMap(requirementsOf))].join(" ");
  const ids = others.slice(0, MOST_NAMED).map(({ id }) => id);
  if (others.length > MOST_NAMED) ids.push("and others, which the JSON report lists");
  return [
    ...lines,
    printable(`the same in ${counted(others.length, "more case")} (${requirements}): ${ids.join(", ")}`),
  ];
}
