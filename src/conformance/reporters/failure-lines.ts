import { shown } from "../../json/schema";
import { printable } from "../../text/printable";
import type { CaseResult, ConformanceReport } from "../report";
import { REQUIREMENTS } from "../spec";

/** How a report was made. */
export interface ReportContext {
  /** The command that runs one case again. */
  rerun?(result: CaseResult): string;
  colour?: boolean;
}

/** The requirements that a result is about. */
export function requirementsOf({ requirements, breaks }: CaseResult): string[] {
  return [...new Set([...requirements, ...(breaks ? [breaks] : [])])];
}

/** All that is needed to fix a failure, as printable lines. */
export function failureLines(result: CaseResult, { rerun }: ReportContext = {}): string[] {
  const { message = "", input, seed, breaks, requirements, status } = result;
  const broken = breaks ?? requirements[0]!;
  const lines = [
    ...message.split("\n"),
    input && `input${seed === undefined ? "" : ` (generated from seed ${seed})`}: ${shown(input, 1200)}`,
    status !== "error" && `${broken}: ${REQUIREMENTS.get(broken)?.text ?? ""}`,
    rerun && `rerun: ${rerun(result)}`,
  ];
  return lines.flatMap((line) => (line ? printable(line) : []));
}

/** The counts, in one line. */
export function summaryOf({ passed, failed, skipped, warned, known, errors }: ConformanceReport): string {
  const more = Object.entries({ warned, known, "harness errors": errors }).filter(([, count]) => count > 0);
  return [
    `${passed} passed`,
    `${failed} failed`,
    `${skipped} skipped`,
    ...more.map(([name, count]) => `${count} ${name}`),
  ].join(", ");
}

/** The results of each provider. */
export function byProvider({ results }: ConformanceReport): Map<string, CaseResult[]> {
  const providers = new Set(results.map(({ provider }) => provider));
  return new Map([...providers].map((name) => [name, results.filter(({ provider }) => provider === name)]));
}

/** Whether a reader must be told more than the status. */
export function needsAttention({ status }: CaseResult): boolean {
  return status === "failed" || status === "error" || status === "warned";
}
