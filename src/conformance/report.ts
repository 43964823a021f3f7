import type { Failure } from "./case";
import { specPageOf } from "./spec";

/** The outcome of one case for one provider. */
export interface CaseResult extends Partial<Failure> {
  /** The case's permanent id. */
  id: string;
  /** The requirements that it tests. */
  requirements: string[];
  /** The plugin's name; `set` for a check of the set as a whole. */
  provider: string;
  /** The provider's kind, such as `mapping`. Absent for a check that asks no provider. */
  kind?: string;
  /**
   * `warned`: a SHOULD is broken. `known`: a failure that the baseline lists. `error`: the harness failed, not the
   * provider. Only `failed` and `error` fail a run.
   */
  status: "passed" | "failed" | "skipped" | "warned" | "known" | "error";
  /** What the case is about. */
  description: string;
  /** What came of a call on a real host. Absent for every other case. */
  onHost?: HostOutcome;
  /**
   * The page of the requirement that was broken, from the package's folder: `docs/spec/pairer.md#pair-3`. Absent if
   * none was broken, or if it is one of the user's own.
   */
  specPage?: string;
}

/** The requirement that a failure is reported under. */
export function brokenRequirement({ breaks, requirements }: CaseResult): string {
  return breaks ?? requirements[0]!;
}

/** The result with its `specPage`, if it has one. */
export function withSpecPage(result: CaseResult): CaseResult {
  if (!["failed", "warned", "known"].includes(result.status)) return result;
  const specPage = specPageOf(brokenRequirement(result));
  return specPage === undefined ? result : { ...result, specPage };
}

/** What came of one call on a real host. */
export interface HostOutcome {
  /** Whether the files and the output were Claude Code's. False for a call that was not run. */
  isRight: boolean;
  /** Whether the tool reported an error. Absent if it gave no result. */
  isError?: boolean;
  /** How the mapping said that the call may differ. Such a case is `skipped`: it is neither a pass nor a failure. */
  declared?: "lossy" | "unsupported" | "difference";
}

/** The calls of a run on a real host. Each is counted once. */
export interface HostCounts {
  /** Exact, with Claude Code's outcome. */
  right: number;
  /** With another outcome, and not declared. */
  wrong: number;
  /** Translated as `lossy`, whatever the outcome. */
  lossy: number;
  /** Translated as `unsupported`, and so not run. */
  unsupported: number;
  /** With another outcome, in a situation that the tool's `differences` name. */
  differences: number;
}

/** Something of which a pass says nothing. */
export interface NotChecked {
  /**
   * `skipped`: cases that could not be judged. `declared`: calls on a host that the mapping said may differ. `host`: a
   * mapping, or a tool, that was not run on its host. `profile`: one that is not claimed. `samples`: a format that read no
   * real file. `intent`: what only the author can know.
   * `only`, `spec`: what that option
   * left out.
   */
  cause: "skipped" | "declared" | "host" | "profile" | "samples" | "intent" | "only" | "spec";
  /** Whom it concerns. Absent for the whole run. */
  provider?: string;
  /** That provider's kind. */
  kind?: string;
  /** What was not checked. */
  what: string;
  /** How to check it. */
  how: string;
  /** The ids of the cases, where they are known. */
  cases?: string[];
}

/** What `toolpact conform --reporter json` prints. The same plugins, options and seed give the same report. */
export interface ConformanceReport {
  /** Whether the run is a pass: something was checked, and there was no failure and no error. */
  ok: boolean;
  /** The version of the spec that was checked. */
  spec: string;
  /** The seed of the generated inputs. */
  seed: number;
  /** How many cases passed. */
  passed: number;
  /** How many failed. */
  failed: number;
  /** How many could not be judged. */
  skipped: number;
  /** How many did not run, since their profile is not claimed. `notChecked` has them, and `results` does not. */
  unclaimed?: number;
  /** How many broke only a SHOULD. */
  warned: number;
  /** How many failed as the baseline says. */
  known: number;
  /** How many met a fault of the harness. */
  errors: number;
  /** The calls on a real host. Absent if there were none. */
  onHost?: HostCounts;
  /** Every case, in the order in which it ran. */
  results: CaseResult[];
  /** What the run did not check. Every run gives it. */
  notChecked?: NotChecked[];
}

/** Counts the results. */
export function reportOf(
  results: CaseResult[],
  spec: string,
  seed: number,
  notChecked: NotChecked[] = [],
): ConformanceReport {
  const count = (status: CaseResult["status"]) => results.filter((result) => result.status === status).length;
  const [failed, errors] = [count("failed"), count("error")];
  const counts = {
    passed: count("passed"),
    failed,
    skipped: count("skipped"),
    unclaimed: notChecked.flatMap(({ cause, cases = [] }) => (cause === "profile" ? cases : [])).length,
    warned: count("warned"),
    known: count("known"),
    errors,
  };
  return { ok: failed + errors === 0, spec, seed, ...counts, ...hostCountsOf(results), results, notChecked };
}

function hostCountsOf(results: CaseResult[]): { onHost?: HostCounts } {
  const outcomes = results.flatMap(({ onHost }) => onHost ?? []);
  if (outcomes.length === 0) return {};
  const declaredAs = (kind: HostOutcome["declared"]) => outcomes.filter(({ declared }) => declared === kind);
  const undeclared = declaredAs(undefined);
  return {
    onHost: {
      right: undeclared.filter(({ isRight }) => isRight).length,
      wrong: undeclared.filter(({ isRight }) => !isRight).length,
      lossy: declaredAs("lossy").length,
      unsupported: declaredAs("unsupported").length,
      differences: declaredAs("difference").length,
    },
  };
}

/** A run that checked nothing is not a pass. */
export const NOTHING_CHECKED: CaseResult = {
  id: "set/checked",
  requirements: ["SET-4"],
  provider: "set",
  status: "failed",
  description: "the run checks something",
  message: "nothing was checked",
};
