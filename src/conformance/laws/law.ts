import fc from "fast-check";
import type { JsonObject } from "../../json/record";
import { CaseFailed, CaseSkipped, type Ask, type Case, type CaseInfo, type Failure } from "../case";

/** What must hold for generated inputs. */
export interface Law<Input extends JsonObject = JsonObject> extends CaseInfo {
  /** Why it can't be run on this provider. */
  skip?: string;
  inputs(): fc.Arbitrary<Input>;
  runs?: number;
  /** For a law that one good input proves, such as "this argument has an effect". */
  someInput?: boolean;
  /** Throws CaseFailed, or CaseSkipped if this input shows nothing either way. */
  check(input: Input, ask: Ask): Promise<void>;
}

const MAX_SHRINKS = 1000;

/** Infers a law's input type from its generator. */
export function law<Input extends JsonObject>(definition: Law<Input>): Law {
  return definition as unknown as Law;
}

/** A law as a case. Its failure has the smallest input that was found, and the seed. */
export function caseOf(one: Law): Case {
  const { id, description, requirements, since, profile, skip } = one;
  return {
    id,
    description,
    requirements,
    since,
    profile,
    skip,
    run: (ask, seed) => (one.someInput ? forSome : forAll)(one, ask, seed),
  };
}

/** Gives the failure, null if the law holds, or the reason why the input shows nothing. */
async function attempt(one: Law, generated: JsonObject, ask: Ask, seed: number): Promise<Failure | null | CaseSkipped> {
  // As a provider in another process, or a saved fixture, would see it.
  const input = JSON.parse(JSON.stringify(generated)) as JsonObject;
  try {
    await one.check(input, ask);
    return null;
  } catch (error) {
    if (error instanceof CaseFailed) return { ...error.failure, input, seed };
    if (error instanceof CaseSkipped) return error;
    throw error;
  }
}

async function forAll(one: Law, ask: Ask, seed: number): Promise<void> {
  const state: { failure?: Failure; skipped?: CaseSkipped; held?: boolean; fault?: unknown; shrinks: number } = {
    shrinks: 0,
  };
  const property = fc.asyncProperty(one.inputs(), async (input) => {
    // Each try of an input that hangs or kills the provider would cost a timeout or a restart.
    if (
      state.fault ||
      (state.failure && (/^(timed out|exited)/.test(state.failure.message) || ++state.shrinks > MAX_SHRINKS))
    )
      return true;
    const outcome = await attempt(one, input, ask, seed).catch((fault: unknown) => void (state.fault = fault));
    if (outcome instanceof CaseSkipped) state.skipped = outcome;
    else if (outcome) state.failure = outcome;
    else state.held = true;
    return !outcome || outcome instanceof CaseSkipped;
  });
  await fc.check(property, { seed, numRuns: one.runs ?? 60 });
  if (state.failure) throw new CaseFailed(state.failure);
  if (state.fault) throw state.fault;
  if (!state.held) throw state.skipped;
}

async function forSome(one: Law, ask: Ask, seed: number): Promise<void> {
  let smallest: Failure | undefined;
  let skipped: CaseSkipped | undefined;
  const inputs = one.inputs();
  // Most laws are proved by their first inputs, so the rest are made only if they are needed.
  for (const numRuns of [3, one.runs ?? 200]) {
    for (const input of fc.sample(inputs, { seed, numRuns })) {
      const outcome = await attempt(one, input, ask, seed);
      if (outcome === null) return;
      if (outcome instanceof CaseSkipped) skipped = outcome;
      else if (outcome.breaks) throw new CaseFailed(outcome);
      else if (!smallest || JSON.stringify(input).length < JSON.stringify(smallest.input).length) smallest = outcome;
    }
  }
  throw smallest ? new CaseFailed(smallest) : skipped;
}
