import type { Case } from "./case";
import { expectThat, expectValid, validatorOf } from "./expect";
import type { Fixture } from "./fixture";
import type { Declared } from "./harness/protocol";
import { suggest } from "../text/suggest";
import { SPEC } from "./spec";

/** The cases that come from what a provider says of itself: its profiles, its warnings and its examples. */
export function ownCases(
  { kind, profiles = [], warnings, ruleFaults, examples = [] }: Declared,
  fixtures: readonly Fixture[],
): Case[] {
  const known = [
    ...new Set([...SPEC.requirements, ...fixtures].flatMap((one) => (one.kind === kind && one.profile) || [])),
  ];
  const cases: Case[] = examples.map(({ description, op, input, schema }, index) => ({
    id: `${kind}/example/${index + 1}`,
    description,
    requirements: ["ALL-4"],
    run: async (ask) => expectValid(validatorOf(schema), await ask(op, input)),
  }));
  if (warnings) {
    const run = () => expectThat(warnings.length === 0, () => warnings.join("\n"));
    cases.push({ id: `${kind}/warnings`, description: "its rules give no warning", requirements: ["ALL-5"], run });
  }
  if (ruleFaults) {
    cases.push({
      id: `${kind}/rule-faults`,
      description: "its rules can work as written",
      requirements: ["ALL-7"],
      since: kind === "mapping" ? "1.2" : "1.1",
      run: () => expectThat(ruleFaults.length === 0, () => ruleFaults.join("\n")),
    });
  }
  if (profiles.length > 0) {
    const unknown = profiles.find((profile) => !known.includes(profile));
    const run = () =>
      expectThat(unknown === undefined, () => `unknown profile "${unknown}". ${suggest(unknown!, known)}`);
    cases.push({
      id: `${kind}/profiles`,
      description: `its profiles are known: ${profiles.join(", ")}`,
      requirements: ["ALL-6"],
      run,
    });
  }
  return cases;
}
