import { listOf } from "../json/record";
import { InputError } from "../text/input-error";
import { applyBaseline, readBaseline } from "./baseline";
import { targetOf, type PluginSource } from "./harness/open-harness";
import type { Harness } from "./harness/protocol";
import { DEFAULT_SEED, type ConformanceOptions } from "./options";
import { plan, specVersion } from "./plan";
import { withSpecPage } from "./report";
import { declaredLine, failureLines } from "./reporters/failure-lines";
import { runCase } from "./run-case";
import { unclaimedProfiles } from "./unclaimed-profiles";

/** The functions of jest, vitest, mocha or `node:test` that declare tests. */
export interface TestFramework {
  /** Groups tests. */
  describe(name: string, body: () => void): unknown;
  /** Declares a test. */
  it(name: string, body: () => Promise<void>, timeoutMs?: number): unknown;
  /** Runs after all tests. */
  afterAll?(body: () => Promise<void>): unknown;
  /** The same, under mocha's and Node's name. */
  after?(body: () => Promise<void>): unknown;
}

/** What {@link describeConformance} takes. */
export interface DescribeOptions extends ConformanceOptions {
  /** The default is the global functions. */
  framework?: TestFramework;
}

const TEST_TIMEOUT_MS = 120_000;

/**
 * Declares one test a case, for jest and its look-alikes.
 *
 * @example
 * ```js
 * import * as framework from "node:test";
 * import { describeConformance } from "toolpact/conformance";
 *
 * // With jest, leave `framework` out.
 * describeConformance("./examples/policy.json", { framework });
 * ```
 */
export function describeConformance(
  plugins: PluginSource | readonly PluginSource[] = [],
  options: DescribeOptions = {},
): void {
  const { seed = DEFAULT_SEED, framework = globalThis as unknown as TestFramework } = options;
  const { describe, it } = framework;
  if (!describe || !it)
    throw new InputError("describeConformance", "there is no global describe and it. Pass them as options.framework.");
  const baseline = readBaseline(options.baseline);
  const target = targetOf(listOf(plugins), options);
  const declared = target.declare();
  const cases = plan(declared, options, target.isSet);
  const unclaimed = options.only?.length ? [] : unclaimedProfiles(declared, cases, specVersion(options));
  if (!cases.some(({ index, skip }) => !skip && (index !== undefined || options.only?.length)))
    throw new InputError("describeConformance", "there is nothing to check");
  const skip = (it as { skip?: TestFramework["it"] }).skip;
  let harness: Promise<Harness> | undefined;

  describe("toolpact conformance", () => {
    (framework.afterAll ?? framework.after)?.(async () => (await harness)?.close());
    for (const planned of cases) {
      const name = `${planned.provider} ${planned.requirements.join(" ")} ${planned.id}: ${planned.description}`;
      const body = async () => {
        harness ??= target.open();
        const result = withSpecPage(applyBaseline(await runCase(planned, await harness, seed), baseline));
        if (result.onHost?.declared) console.warn(declaredLine(result));
        if (result.status === "warned") console.warn(failureLines(result).join("\n"));
        if (result.status === "failed" || result.status === "error") throw new Error(failureLines(result).join("\n"));
      };
      (planned.skip && skip ? skip : it)(name, body, TEST_TIMEOUT_MS);
    }
    for (const { provider, what } of unclaimed) skip?.(`${provider} ${what}`, async () => {});
  });
}
