// What each run mutates, and what its tests are.
import { readdirSync, readFileSync } from "node:fs";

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

/** The tests in other folders that judge calls in their own process. */
const OTHER_GUARD_TESTS = [
  "src/adapters/extensions.test.ts",
  "src/agents/claude-code/settings.test.ts",
  "src/container/built-ins.test.ts",
  "src/container/parent.test.ts",
  "test/commands.test.ts",
  "test/everyday-calls.test.ts",
  "test/exact-values.test.ts",
  "test/guarded-paths.test.ts",
  "test/one-guard.test.ts",
  "test/qwen-plugin.test.ts",
  "test/unread-calls.test.ts",
];

function filesIn(...folders) {
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .sort();
}

const isUnitTest = (file) => file.endsWith(".test.ts");
const isSource = (file) => file.endsWith(".ts") && !isUnitTest(file);

function packsOf(kind) {
  return ["conformance/mutants/sound", "plugins"]
    .flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`))
    .filter((file) => file.endsWith(".json") && JSON.parse(readFileSync(file, "utf8")).kind === kind);
}

function engine(folder, kind, ...moreSources) {
  const isEngine = (file) => isSource(file) && !NOT_ENGINES.some((name) => file.endsWith(`/${name}.ts`));
  return {
    sources: [...filesIn(folder).filter(isEngine), ...moreSources],
    tests: packsOf(kind).map((file) => ({ file, isPack: true, withLaws: true })),
  };
}

function policyAndGuard() {
  const files = filesIn("src/policy", "src/guard");
  return {
    sources: files.filter(isSource),
    tests: [
      ...[...files.filter(isUnitTest), ...OTHER_GUARD_TESTS].map((file) => ({ file, isPack: false })),
      // The laws take most of the time, and are the same for each pack, so they run on the shipped ones alone.
      ...packsOf("policy").map((file) => ({ file, isPack: true, withLaws: file.startsWith("plugins/") })),
    ],
  };
}

const TARGETS = {
  pairing: () => engine("src/pairing", "pairer"),
  ordering: () => engine("src/ordering", "reorderer", "src/conversation/occurrences.ts"),
  mapping: () => engine("src/mapping", "mapping"),
  policy: () => engine("src/policy", "policy"),
  guard: policyAndGuard,
};

/** The source files and the tests of the run that ENGINE names. */
export function target() {
  const chosen = TARGETS[process.env.ENGINE];
  if (!chosen) throw new Error(`Set ENGINE to one of ${Object.keys(TARGETS).join(", ")}.`);
  return chosen();
}
