import { paint } from "../../text/paint";
import { printable } from "../../text/printable";
import { table } from "../../text/table";
import { reportOf, type ConformanceReport } from "../report";
import {
  byProvider,
  failureLines,
  hostLines,
  needsAttention,
  requirementsOf,
  summaryOf,
  type ReportContext,
} from "./failure-lines";

const LABELS: Record<string, string> = { failed: "FAIL", error: "HARNESS ERROR", warned: "WARN" };

/** The report for a terminal: each failure, then a line a provider. */
export function textReport(report: ConformanceReport, context: ReportContext): string {
  const details = report.results.filter(needsAttention).map((result) => {
    const label = paint(result.status === "warned" ? "yellow" : "red", LABELS[result.status]!, context.colour);
    const title = printable(`${requirementsOf(result).join(" ")}  ${result.description}  [${result.provider}]`);
    return [`${label}  ${title}`, ...failureLines(result, context).map((line) => `      ${line}`), ""].join("\n");
  });
  const rows = [...byProvider(report)].map(([provider, results]) => {
    const part = reportOf(results, report.spec, report.seed);
    return { ok: part.ok, cells: [printable(provider), summaryOf(part)] };
  });
  const width = report.ok ? "ok".length : "FAIL".length;
  const lines = table(rows.map(({ cells }) => cells)).map((line, index) => {
    const [colour, verdict] = rows[index]!.ok ? (["green", "ok"] as const) : (["red", "FAIL"] as const);
    return `${paint(colour, verdict.padEnd(width), context.colour)}  ${line}`;
  });
  const onHost = report.onHost ? [...hostLines(report), ""] : [];
  return [...details, ...onHost, ...lines, "", `Spec ${report.spec}, seed ${report.seed}`, summaryOf(report), ""].join(
    "\n",
  );
}
