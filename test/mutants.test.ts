import { readdirSync } from "node:fs";
import { join } from "node:path";
import { runConformance } from "../src/conformance";
import { REQUIREMENTS } from "../src/conformance/spec";
import { ROOT } from "./run-cli";

const FOLDER = join(ROOT, "conformance/mutants");
const mutants = readdirSync(FOLDER).filter((file) => /^[A-Z]+-\d+\./.test(file));

test.each(readdirSync(join(FOLDER, "sound")))("the sound plugin %s passes, whatever the seed", async (file) => {
  for (const seed of [1, 2, 3]) {
    const { results } = await runConformance([require(join(FOLDER, "sound", file))], {
      seed,
      fixtures: file === "policy-decisions.json" ? [join(FOLDER, "fixtures")] : [],
    });
    expect(results.filter(({ status }) => status !== "passed" && status !== "skipped")).toEqual([]);
  }
});

test("there are at least 40 mutants", () => {
  expect(mutants.length).toBeGreaterThanOrEqual(40);
});

test.each(mutants)("%s is caught by the requirement that it breaks", async (file) => {
  const requirement = file.split(".")[0];
  // MAP-9 is checked on every translation, not by cases of its own.
  const only = requirement === "MAP-9" ? [] : [requirement];
  const { results, errors } = await runConformance([require(join(FOLDER, file))], { only });
  const caught = REQUIREMENTS.get(requirement).level === "SHOULD" ? "warned" : "failed";
  const broken = results
    .filter(({ status }) => status === caught)
    .flatMap(({ requirements, breaks }) => [...requirements, breaks]);
  expect(broken).toContain(requirement);
  expect(errors).toBe(0);
});
