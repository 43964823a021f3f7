// Mutates one engine, named by ENGINE, with the conformance suite as its only test.
const engine = process.env.ENGINE;

// Conformance sees only the answers of one provider. These compose providers, read or lint packs, or serve the SDK's
// other functions.
const NOT_ENGINES = [
  "merge-mappings",
  "combine-policies",
  "unpaired-events",
  "call-events",
  "pair-feed",
  "rule-warnings",
  "odd-spaces",
  "pattern-index",
  "without-asking",
];

export default {
  mutate: [
    `src/${engine}/**/*.ts`,
    ...(engine === "ordering" ? ["src/conversation/occurrences.ts"] : []),
    "!**/*.test.ts",
    ...NOT_ENGINES.map((name) => `!**/${name}.ts`),
  ],
  ignorePatterns: ["/e2e", "/bench", "/site", "/dist", "/mutation/reports"],
  tsconfigFile: "none",
  // The runner loads the engine anew file by file.
  buildCommand: "node scripts/build.mjs --node-only --unbundled",
  plugins: ["./mutation/conformance-runner.mjs", "./mutation/sample-checker.mjs"],
  checkers: process.env.SAMPLE ? ["sample"] : [],
  testRunner: "conformance",
  coverageAnalysis: "perTest",
  // Each mutant loads the engine anew, and Node frees little of the old one.
  maxTestRunnerReuse: 250,
  concurrency: Number(process.env.JOBS ?? 2),
  timeoutMS: 60_000,
  tempDirName: ".stryker-tmp",
  reporters: ["progress-append-only", "clear-text", "json"],
  clearTextReporter: { reportTests: false, logTests: false },
  jsonReporter: { fileName: `mutation/reports/${engine}.json` },
};
