import { escapeMarkup } from "../../text/markup";
import { printable } from "../../text/printable";
import type { CaseResult, ConformanceReport } from "../report";
import { byProvider, failureLines, requirementsOf, type ReportContext } from "./failure-lines";
import { notCheckedLines } from "./not-checked-lines";

const text = (value: string) => escapeMarkup(printable(value));

/** The report as JUnit XML, a suite a provider. A known failure counts as skipped, and so does a case that is not claimed. */
export function junitReport(report: ConformanceReport, context: ReportContext): string {
  const counts = ({ results, failed, errors, skipped, known, unclaimed = 0 }: ConformanceReport) =>
    `tests="${results.length + unclaimed}" failures="${failed}" errors="${errors}" skipped="${skipped + known + unclaimed}"`;
  const suites = [...byProvider(report)].flatMap(([provider, part]) => [
    `  <testsuite name="${text(provider)}" ${counts(part)}>`,
    ...part.results.map((result) => {
      const name = text(`${requirementsOf(result).join(" ")} ${result.id}: ${result.description}`);
      return `    <testcase classname="${text(provider)}" name="${name}">${outcome(result, context)}</testcase>`;
    }),
    ...unclaimedCases(part, provider),
    "  </testsuite>",
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="toolpact conformance" ${counts(report)}>`,
    ...suites,
    ...notCheckedSuite(report),
    "</testsuites>",
    "",
  ].join("\n");
}

function unclaimedCases({ notChecked = [] }: ConformanceReport, provider: string): string[] {
  return notChecked
    .filter(({ cause }) => cause === "profile")
    .flatMap(({ what, cases = [] }) =>
      cases.map(
        (id) =>
          `    <testcase classname="${text(provider)}" name="${text(id)}"><skipped message="${text(what)}"/></testcase>`,
      ),
    );
}

/** It has no test, so that the counts stay those of the run. */
function notCheckedSuite(report: ConformanceReport): string[] {
  const lines = notCheckedLines(report).map(escapeMarkup);
  if (lines.length === 0) return [];
  return [
    '  <testsuite name="Not checked" tests="0" failures="0" errors="0" skipped="0">',
    `    <system-out>${lines.join("\n")}</system-out>`,
    "  </testsuite>",
  ];
}

function outcome(result: CaseResult, context: ReportContext): string {
  const { status, message = "" } = result;
  if (status === "passed") return "";
  if (status === "skipped" && result.onHost?.declared)
    return `<skipped message="${result.onHost.declared}: ${text(message)}"/>`;
  if (status === "skipped" || status === "known")
    return `<skipped message="${status === "known" ? "known failure: " : ""}${text(message)}"/>`;
  const details = failureLines(result, context).map(escapeMarkup).join("\n");
  if (status === "warned") return `<system-out>${details}</system-out>`;
  const element = status === "failed" ? "failure" : "error";
  return `<${element} message="${text(message)}">${details}</${element}>`;
}
