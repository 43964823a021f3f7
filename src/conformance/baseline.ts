import { readJsonFile } from "../io/json-document";
import { assertValid } from "../json/rule-error";
import type { CaseResult } from "./report";

/** The file of known failures: see conformance/schemas/v1/baseline.schema.json. */
export interface Baseline {
  version: 1;
  failures: { provider: string; id: string; reason?: string }[];
}

type Key = { provider: string; id: string };
const same = (a: Key, b: Key) => a.provider === b.provider && a.id === b.id;

/** Reads a baseline; with no file, an empty one. */
export function readBaseline(file: string | undefined): Baseline {
  if (file === undefined) return { version: 1, failures: [] };
  const baseline = readJsonFile(file);
  assertValid(require("#validators/baseline"), baseline, file);
  return baseline as Baseline;
}

/** A listed failure becomes known. A listed case that no longer fails becomes a failure, so that the list can only shrink. */
export function applyBaseline(result: CaseResult, { failures }: Baseline): CaseResult {
  if (result.status === "error" || !failures.some((entry) => same(entry, result))) return result;
  if (result.status === "failed") return { ...result, status: "known" };
  return {
    ...result,
    status: "failed",
    message: "the baseline lists this case, but it no longer fails: remove the entry",
  };
}

/** The baseline after a run: its failures, with the reasons that were written, and the entries of cases that did not run. */
export function updateBaseline(old: Baseline, results: readonly CaseResult[]): Baseline {
  const untouched = old.failures.filter(
    (entry) => !results.some((result) => same(entry, result) && result.status !== "error"),
  );
  const failing = results
    .filter(({ status, id }) => status === "failed" && id !== "set/checked")
    .map(({ provider, id }) => old.failures.find((entry) => same(entry, { provider, id })) ?? { provider, id });
  return { ...old, failures: [...untouched, ...failing] };
}
