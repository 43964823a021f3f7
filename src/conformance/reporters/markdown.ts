import { printable } from "../../text/printable";
import type { ConformanceReport } from "../report";
import { byProvider, hostLines, providerLabels, requirementsOf, summaryOf, type ReportContext } from "./failure-lines";
import { foldFailures, foldLines } from "./fold-failures";
import { notCheckedLines } from "./not-checked-lines";

const ENTITIES: Record<string, string> = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };
const text = (value: string) =>
  printable(value).replace(/[\\`*_[\]|~#!@$:<>&]/g, (char) => ENTITIES[char] ?? `\\${char}`);

/** The report as Markdown, for a job summary or a pull request. */
export function markdownReport(report: ConformanceReport, context: ReportContext): string {
  const rows = [...byProvider(report)].map(([provider, part]) => {
    return `| ${text(provider)} | ${part.ok ? "pass" : "**fail**"} | ${summaryOf(part)} |`;
  });
  const labelOf = providerLabels(report.results);
  const details = foldFailures(report.results).flatMap((fold) => {
    const [result] = fold;
    return [
      `## ${result.status}: ${text(`${requirementsOf(result).join(" ")} ${result.description} (${labelOf(result)})`)}`,
      "",
      // An indented block has no fence that its content could close.
      ...foldLines(fold, context).map((line) => `    ${line}`),
      "",
    ];
  });
  const heading = [
    `# toolpact conformance: ${report.ok ? "pass" : "fail"}`,
    "",
    `Spec ${report.spec}, seed ${report.seed}: ${summaryOf(report)}.`,
    "",
  ];
  const onHost = report.onHost ? [...hostLines(report).map((line) => `    ${line}`), ""] : [];
  const gaps = notCheckedLines(report).map((line) => `    ${line}`);
  const notChecked = gaps.length > 0 ? ["## Not checked", "", ...gaps, ""] : [];
  return [
    ...heading,
    "| Provider | Result | Cases |",
    "|---|---|---|",
    ...rows,
    "",
    ...onHost,
    ...details,
    ...notChecked,
  ].join("\n");
}
