import { listOf } from "../json/record";
import { applyBaseline, readBaseline } from "./baseline";
import { beyondLaws } from "./beyond-laws";
import { targetOf, type PluginSource } from "./harness/open-harness";
import type { Declaration } from "./harness/protocol";
import { hostOf } from "./host/open-host";
import { neverMappedBack, WAY_BACK } from "./host/way-back/way-back-cases";
import { leftOut, neverOnHost, skippedCases } from "./not-checked";
import { DEFAULT_SEED, type ConformanceOptions } from "./options";
import { plan, specVersion } from "./plan";
import { NOTHING_CHECKED, reportOf, withSpecPage, type CaseResult, type ConformanceReport } from "./report";
import { runCase } from "./run-case";
import { unclaimedProfiles } from "./unclaimed-profiles";

/**
 * Checks each provider against its kind's requirements and the profiles that it claims, and the set as a whole.
 * With no plugins, it checks the built-ins. The plugins run with the user's rights.
 *
 * @throws {@link toolpact!InputError | InputError} if a plugin, a fixture or an option can't be used.
 * @example
 * ```js
 * import { runConformance } from "toolpact/conformance";
 *
 * const report = await runConformance("./examples/policy.json");
 * console.log(report.ok, report.failed); // true 0
 * ```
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
  const host = hostOf(options);
  const harness = await target.open();
  try {
    const results: CaseResult[] = [];
    const { providers } = harness.declaration;
    let checked = false;
    const cases = plan(harness, options, target.isSet, host);
    // A host that can't start is one error, and not one for each case.
    const hostTools = await host?.tools();
    for (const planned of cases) {
      const result = await runCase(planned, harness, seed);
      const wasJudged = result.status !== "skipped" || result.onHost?.isError !== undefined;
      // Unless cases were chosen, a run must check a provider; and a run on a host must make a call there.
      const isEnough = host
        ? result.onHost !== undefined || result.requirements.includes(WAY_BACK)
        : planned.index !== undefined;
      checked ||= wasJudged && (isEnough || Boolean(options.only?.length));
      const provider = planned.index === undefined ? undefined : providers[planned.index];
      results.push(applyBaseline(provider ? { ...result, kind: provider.kind } : result, baseline));
    }
    const spec = specVersion(options);
    const notChecked = [
      ...skippedCases(results),
      ...neverOnHost(providers, results, spec),
      ...(hostTools && !options.only?.length ? neverMappedBack(hostTools, results, spec) : []),
      ...(options.only?.length ? [] : unclaimedProfiles(harness, results, spec)),
      ...(target.isSet && !options.only?.length ? beyondLaws(providers, options) : []),
      ...leftOut(options, spec),
    ];
    if (!checked) results.push(NOTHING_CHECKED);
    return {
      report: reportOf(results.map(withSpecPage), spec, seed, notChecked),
      declaration: harness.declaration,
    };
  } finally {
    harness.close();
  }
}
