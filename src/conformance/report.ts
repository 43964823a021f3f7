import type { Failure } from "./case";

/** The outcome of one case for one provider. */
export interface CaseResult extends Partial<Failure> {
  /** The case's permanent id. */
  id: string;
  /** The requirements that it tests. */
  requirements: string[];
  /** The plugin's name; `set` for a check of the set as a whole. */
  provider: string;
  /**
   * `warned`: a SHOULD is broken. `known`: a failure that the baseline lists. `error`: the harness failed, not the
   * provider. Only `failed` and `error` fail a run.
   */
  status: "passed" | "failed" | "skipped" | "warned" | "known" | "error";
  /** What the case is about. */
  description: string;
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
  /** How many broke only a SHOULD. */
  warned: number;
  /** How many failed as the baseline says. */
  known: number;
  /** How many met a fault of the harness. */
  errors: number;
  /** Every case, in the order in which it ran. */
  results: CaseResult[];
}

/** Counts the results. */
export function reportOf(results: CaseResult[], spec: string, seed: number): ConformanceReport {
  const count = (status: CaseResult["status"]) => results.filter((result) => result.status === status).length;
  const [failed, errors] = [count("failed"), count("error")];
  const counts = {
    passed: count("passed"),
    failed,
    skipped: count("skipped"),
    warned: count("warned"),
    known: count("known"),
    errors,
  };
  return { ok: failed + errors === 0, spec, seed, ...counts, results };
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
