import { builtInNames } from "../container/built-ins";
import { definePlugin } from "../container/define-plugin";
import { loadPlugin } from "../container/load-plugin";
import type { Plugin, RulePack } from "../container/plugin";
import { localHarness } from "./harness/local-harness";
import { DEFAULT_TIMEOUT_MS } from "./harness/time-limit";
import { loadFixtures } from "./load-fixtures";
import { plan } from "./plan";
import { reportOf, type CaseResult, type ConformanceReport } from "./report";
import { runCase } from "./run-case";
import { SPEC } from "./spec";

/** Checks each provider against its kind's requirements and the profiles that it claims. With no plugins: the built-ins. */
export async function runConformance(
  plugins: readonly (string | Plugin | RulePack)[] = [],
): Promise<ConformanceReport> {
  const sources = plugins.length > 0 ? plugins : builtInNames();
  const loaded = await Promise.all(
    sources.map((one) => (typeof one === "string" ? loadPlugin(one) : definePlugin(one))),
  );
  const harness = localHarness(loaded, DEFAULT_TIMEOUT_MS, plugins.length === 0);
  const results: CaseResult[] = [];
  for (const planned of plan(harness, loadFixtures())) results.push(await runCase(planned, harness, 0));
  if (results.every(({ status }) => status === "skipped")) {
    const description = "the run checks something";
    results.push({
      id: "set/checked",
      requirements: ["SET-4"],
      provider: "set",
      status: "failed",
      description,
      message: "nothing was checked",
    });
  }
  return reportOf(results, SPEC.versions.at(-1)!, 0);
}
