import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { REQUIREMENTS } from "../src/conformance/spec";
import { ROOT } from "./run-cli";

const FOLDER = join(ROOT, "conformance/mutants");
const mutants = readdirSync(FOLDER).filter((file) => /^[A-Z]+-\d+\./.test(file));
const requirementOf = (file) => file.split(".")[0];

/** For each run, its failures, warnings and errors. */
function faultsOf(runs) {
  const options = { input: JSON.stringify(runs), encoding: "utf8", maxBuffer: 1 << 28, timeout: 600_000 } as const;
  return JSON.parse(execFileSync(process.execPath, [join(__dirname, "judge-plugins.cjs")], options));
}

describe("whatever the seed", () => {
  const runs = readdirSync(join(FOLDER, "sound")).flatMap((file) =>
    [1, 2, 3].map((seed) => ({
      file,
      seed,
      // Every case, but not the trial of unclaimed profiles that a run with no selection ends in.
      only: ["*"],
      fixtures: file === "policy-decisions.json" ? [join(FOLDER, "fixtures")] : [],
    })),
  );
  let faults;
  beforeAll(() => {
    faults = faultsOf(runs.map(({ file, ...options }) => [join(FOLDER, "sound", file), options]));
  });

  test.each(runs)("the sound plugin $file passes with seed $seed", (run) => {
    expect(faults[runs.indexOf(run)]).toEqual([]);
  });
});

test("there are at least 40 mutants", () => {
  expect(mutants.length).toBeGreaterThanOrEqual(40);
});

describe("a mutant", () => {
  // MAP-9 is checked on every translation, not by cases of its own.
  const casesFor = (requirement) => (requirement === "MAP-9" ? [] : [requirement]);
  let faults;
  beforeAll(() => {
    faults = faultsOf(mutants.map((file) => [join(FOLDER, file), { only: casesFor(requirementOf(file)) }]));
  });

  test.each(mutants)("%s is caught by the requirement that it breaks", (file) => {
    const requirement = requirementOf(file);
    const results = faults[mutants.indexOf(file)];
    expect(results.filter(({ status }) => status === "error")).toEqual([]);
    const caught = REQUIREMENTS.get(requirement).level === "SHOULD" ? "warned" : "failed";
    const broken = results
      .filter(({ status }) => status === caught)
      .flatMap(({ requirements, breaks }) => [...requirements, breaks]);
    expect(broken).toContain(requirement);
  });
});
