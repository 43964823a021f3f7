import { paint } from "../../text/paint";
import { printable } from "../../text/printable";
import { table } from "../../text/table";
import type { ConformanceReport } from "../report";
import { byProvider, hostLines, providerLabels, requirementsOf, summaryOf, type ReportContext } from "./failure-lines";
import { foldFailures, foldLines } from "./fold-failures";
import { notCheckedLines } from "./not-checked-lines";

const LABELS: Record<string, string> = { failed: "FAIL", error: "HARNESS ERROR", warned: "WARN" };

/** The report for a terminal: each failure, a line a provider, what was not checked, and the counts. */
export function textReport(report: ConformanceReport, context: ReportContext): string {
  const labelOf = providerLabels(report.results);
  const details = foldFailures(report.results).map((fold) => {
    const [result] = fold;
    const label = paint(result.status === "warned" ? "yellow" : "red", LABELS[result.status]!, context.colour);
    const title = printable(`${requirementsOf(result).join(" ")}  ${result.description}  [${labelOf(result)}]`);
    return [`${label}  ${title}`, ...foldLines(fold, context).map((line) => `      ${line}`), ""].join("\n");
  });
  const rows = [...byProvider(report)].map(([provider, part]) => {
    return { ok: part.ok, cells: [printable(provider), summaryOf(part)] };
  });
  const width = report.ok ? "ok".length : "FAIL".length;
  const lines = table(rows.map(({ cells }) => cells)).map((line, index) => {
    const [colour, verdict] = rows[index]!.ok ? (["green", "ok"] as const) : (["red", "FAIL"] as const);
    return `${paint(colour, verdict.padEnd(width), context.colour)}  ${line}`;
  });
  const onHost = report.onHost ? [...hostLines(report), ""] : [];
  const gaps = notCheckedLines(report).map((line) => `  ${line}`);
  const notChecked = gaps.length > 0 ? ["Not checked:", ...gaps, ""] : [];
  const counts = [`Spec ${report.spec}, seed ${report.seed}`, summaryOf(report)];
  return [...details, ...onHost, ...lines, "", ...notChecked, ...counts, ""].join("\n");
}
