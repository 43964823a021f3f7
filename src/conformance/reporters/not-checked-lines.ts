import { obtain } from "../../json/record";
import { counted, printable } from "../../text/printable";
import type { ConformanceReport, NotChecked } from "../report";
import { providerLabels } from "./failure-lines";

/** What was not checked, for whom, and how to check it. Providers with the same gap share an entry. */
export function notCheckedLines({ notChecked = [], results }: ConformanceReport): string[] {
  const labelOf = providerLabels(results);
  const subjectOf = ({ provider, kind, cases }: NotChecked) => {
    if (provider === undefined) return [];
    const label = labelOf({ provider, kind });
    return cases ? `${label}, ${counted(cases.length, "case")}` : label;
  };
  const groups = new Map<string, NotChecked[]>();
  for (const gap of notChecked) obtain(groups, JSON.stringify([gap.what, gap.how]), () => []).push(gap);
  return [...groups.values()].flatMap((gaps) => {
    const { what, how } = gaps[0]!;
    const subjects = gaps.flatMap(subjectOf).join("; ");
    return [subjects ? `${what}  [${subjects}]` : what, `  ${how}`].map(printable);
  });
}
