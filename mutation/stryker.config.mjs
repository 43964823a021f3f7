// Mutates what ENGINE names in targets.mjs. SAMPLE=N takes one mutant in N, and PART picks another such sample.
import { keyOf } from "./sample-checker.mjs";
import { rangeOf, sampleOf } from "./sample.mjs";
import { target } from "./targets.mjs";

const { ENGINE, SAMPLE = 1, PART = 0, JOBS = 2 } = process.env;
const { total, mutants } = await sampleOf(target().sources, Number(SAMPLE), Number(PART));

export default {
  mutate: [...new Set(mutants.map(rangeOf))],
  sample: { total, keys: mutants.map(keyOf) },
  warnings: { unknownOptions: false },
  ignorePatterns: ["/e2e", "/bench", "/site", "/dist", "/.cache", "/mutation/reports"],
  tsconfigFile: "none",
  disableTypeChecks: false,
  // The source loads its packs and its validators from the build.
  buildCommand: "node scripts/build.mjs --node-only",
  plugins: ["./mutation/runner.mjs", "./mutation/sample-checker.mjs", "./mutation/score-reporter.mjs"],
  checkers: ["sample"],
  testRunner: "in-process",
  coverageAnalysis: "perTest",
  // Each mutant loads the source anew, and Node frees little of the old one.
  maxTestRunnerReuse: 150,
  concurrency: Number(JOBS),
  timeoutMS: 60_000,
  tempDirName: ".stryker-tmp",
  reporters: ["progress-append-only", "score", "json"],
  jsonReporter: { fileName: `mutation/reports/${ENGINE}.json` },
};
