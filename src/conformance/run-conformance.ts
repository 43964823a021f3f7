import { listOf } from "../json/record";
import { applyBaseline, readBaseline } from "./baseline";
import { targetOf, type PluginSource } from "./harness/open-harness";
import type { Declaration } from "./harness/protocol";
import { DEFAULT_SEED, type ConformanceOptions } from "./options";
import { plan, specVersion } from "./plan";
import { NOTHING_CHECKED, reportOf, type CaseResult, type ConformanceReport } from "./report";
import { runCase } from "./run-case";

/**
 * Checks each provider against its kind's requirements and the profiles that it claims, and the set as a whole.
 * With no plugins, it checks the built-ins. The plugins run with the user's rights.
 *
 * @throws {@link toolpact!InputError} if a plugin, a fixture or an option can't be used.
 */
export async function runConformance(
  plugins: PluginSource | readonly PluginSource[] = [],
  options: ConformanceOptions = {},
): Promise<ConformanceReport> {
  return (await runWithDeclaration(listOf(plugins), options)).report;
}

/** A run, and what its providers declared. */
export async function runWithDeclaration(
  plugins: readonly PluginSource[],
  options: ConformanceOptions,
): Promise<{ report: ConformanceReport; declaration: Declaration }> {
  const { seed = DEFAULT_SEED } = options;
  const baseline = readBaseline(options.baseline);
  const target = targetOf(plugins, options);
  const harness = await target.open();
  try {
    const results: CaseResult[] = [];
    let checked = false;
    for (const planned of plan(harness, options, target.isSet)) {
      const result = await runCase(planned, harness, seed);
      checked ||= result.status !== "skipped" && (planned.index !== undefined || Boolean(options.only?.length));
      results.push(applyBaseline(result, baseline));
    }
    return {
      report: reportOf(checked ? results : [...results, NOTHING_CHECKED], specVersion(options), seed),
      declaration: harness.declaration,
    };
  } finally {
    harness.close();
  }
}
