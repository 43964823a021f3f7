import { join, relative } from "node:path";
import { obtain } from "../../json/record";
import { shown } from "../../json/schema";
import { counted, printable } from "../../text/printable";
import { brokenRequirement, reportOf, type CaseResult, type ConformanceReport } from "../report";
import { PACKAGE_FOLDER, REQUIREMENTS } from "../spec";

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
  const { message = "", input, seed, status, specPage } = result;
  const broken = brokenRequirement(result);
  // A user's fixture may have a requirement of its own, for which the spec has no text.
  const requirement = REQUIREMENTS.get(broken);
  const lines = [
    ...message.split("\n"),
    input && `input${seed === undefined ? "" : ` (generated from seed ${seed})`}: ${shown(input, 1200)}`,
    status !== "error" && requirement && `${broken}: ${requirement.text}`,
    specPage && `spec: ${installedPath(specPage)}`,
    rerun && `rerun: ${rerun(result)}`,
  ];
  return lines.flatMap((line) => (line ? printable(line) : []));
}

/** Where the user finds a file of this package: from the working folder if it is in there, and else in full. */
function installedPath(file: string): string {
  const full = join(PACKAGE_FOLDER, file);
  const fromHere = relative(process.cwd(), full);
  return fromHere.startsWith("..") ? full : fromHere;
}

/** The counts, in one line. */
export function summaryOf({
  passed,
  failed,
  skipped,
  unclaimed = 0,
  warned,
  known,
  errors,
}: ConformanceReport): string {
  const more = Object.entries({ warned, known, "harness errors": errors, "not claimed": unclaimed }).filter(
    ([, count]) => count > 0,
  );
  return [
    `${passed} passed`,
    `${failed} failed`,
    `${skipped} skipped`,
    ...more.map(([name, count]) => `${count} ${name}`),
  ].join(", ");
}

/** The counts of the calls on a real host, then each reason for which some were declared, with their cases. */
export function hostLines({ onHost, results }: ConformanceReport): string[] {
  if (!onHost) return [];
  const { right, wrong, lossy, unsupported, differences } = onHost;
  const byReason = new Map<string, string[]>();
  for (const result of results.filter((one) => one.onHost?.declared))
    obtain(byReason, reasonOf(result), () => []).push(result.id.split("/").at(-1)!);
  return [
    `On the host: ${right} right, ${wrong} wrong, ${lossy} lossy, ${unsupported} unsupported, ${counted(differences, "declared difference")}`,
    ...[...byReason.keys()].sort().map((reason) => {
      const ids = byReason.get(reason)!;
      return printable(`  ${reason} (${ids.length > 3 ? counted(ids.length, "call") : ids.join(", ")})`);
    }),
  ];
}

/** A call that the mapping declared, and why. */
export function declaredLine(result: CaseResult): string {
  return printable(`${result.id}: ${reasonOf(result)}`);
}

/** The message's first line has the mapping's own words; the rest is what the host did. */
function reasonOf({ onHost, message = "" }: CaseResult): string {
  return `${onHost?.declared}: ${message.split("\n")[0]}`;
}

type Subject = Pick<CaseResult, "provider" | "kind">;

/** What to call each provider: its name, and also its kind where providers of several kinds have that name. */
export function providerLabels(results: readonly Subject[]): (subject: Subject) => string {
  const kinds = new Map<string, Set<string>>();
  for (const { provider, kind } of results) if (kind) obtain(kinds, provider, () => new Set()).add(kind);
  return ({ provider, kind }) => (kind && (kinds.get(provider)?.size ?? 0) > 1 ? `${provider} (${kind})` : provider);
}

/** Each provider's part of a report, by its label. */
export function byProvider({
  results,
  spec,
  seed,
  notChecked = [],
}: ConformanceReport): Map<string, ConformanceReport> {
  const labelOf = providerLabels(results);
  const groups = new Map<string, CaseResult[]>();
  for (const result of results) obtain(groups, labelOf(result), () => []).push(result);
  const gapsOf = (label: string) =>
    notChecked.filter(({ provider, kind }) => provider !== undefined && labelOf({ provider, kind }) === label);
  return new Map([...groups].map(([label, own]) => [label, reportOf(own, spec, seed, gapsOf(label))]));
}
