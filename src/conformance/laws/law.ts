import fc from "fast-check";
import { sameJson } from "../../json/difference";
import type { JsonObject } from "../../json/record";
import { CaseFailed, CaseSkipped, type Ask, type Case, type CaseInfo, type Failure } from "../case";
import { REQUIREMENTS } from "../spec";

/** What must hold for generated inputs. */
export interface Law<Input extends JsonObject = JsonObject> extends CaseInfo {
  /** Why it can't be run on this provider. */
  skip?: string;
  inputs(): fc.Arbitrary<Input>;
  runs?: number;
  /** Inputs that are always tried, before any that is generated. */
  listed?: readonly Input[];
  /** Makes the only inputs to try, for a law that varies them itself. */
  only?(): readonly Input[];
  /** For a law that one good input proves, such as "this argument has an effect". */
  someInput?: boolean;
  /**
   * For a law that asks about inputs which it derives from its own. A failure shows the last that it asked about or,
   * if this names an operation, the last that it gave to that one.
   */
  derivesInputs?: true | { op: string };
  /** Throws CaseFailed, or CaseSkipped if this input shows nothing either way. */
  check(input: Input, ask: Ask): Promise<void>;
}

const MAX_SHRINKS = 1000;

/** Infers a law's input type from its generator. A law is as old as its first requirement, unless it says otherwise. */
export function law<Input extends JsonObject>(definition: Law<Input>): Law {
  return { since: REQUIREMENTS.get(definition.requirements[0]!)?.since, ...definition } as unknown as Law;
}

/** A law that is tried on each input of a list, and on no other. */
export function lawOver<Input extends JsonObject>(
  listed: readonly Input[],
  definition: Omit<Law<Input>, "inputs">,
): Law {
  const skip = definition.skip ?? (listed.length === 0 ? "the provider has no example to try it on" : undefined);
  return law({ ...definition, skip, listed, runs: listed.length, inputs: () => fc.constantFrom(...listed) });
}

/** A law as a case. Its failure has the smallest input that was found, and the seed. */
export function caseOf(one: Law): Case {
  return { ...one, run: (ask, seed) => (one.someInput ? forSome : forAll)(one, ask, seed) };
}

/** Tries a law on one input. A failure has the input on which the provider went wrong. */
export async function checkLaw(one: Law, input: JsonObject, ask: Ask): Promise<void> {
  const { derivesInputs } = one;
  let lastAsked = input;
  const noting: Ask = (op, asked, provider) => {
    if (derivesInputs === true || derivesInputs?.op === op) lastAsked = asked;
    return ask(op, asked, provider);
  };
  try {
    await one.check(input, noting);
  } catch (error) {
    if (!(error instanceof CaseFailed)) throw error;
    const inputs = sameJson(lastAsked, input) ? { input } : { input: lastAsked, derivedFrom: input };
    throw new CaseFailed({ ...error.failure, ...inputs }, error.stopped);
  }
}

/** Why the law did not hold for an input, if it did not. A fault of the harness is thrown. */
async function attempt(one: Law, generated: JsonObject, ask: Ask, seed: number) {
  // As a provider in another process, or a saved fixture, would see it.
  const input = JSON.parse(JSON.stringify(generated)) as JsonObject;
  try {
    await checkLaw(one, input, ask);
    return undefined;
  } catch (error) {
    if (error instanceof CaseSkipped) return error;
    if (!(error instanceof CaseFailed)) throw error;
    return new CaseFailed({ ...error.failure, seed }, error.stopped);
  }
}

async function forAll(one: Law, ask: Ask, seed: number): Promise<void> {
  const seen: { failure?: Failure; skipped?: CaseSkipped; held?: boolean; harnessFault?: unknown } = {};
  let shrinksLeft = MAX_SHRINKS;
  const only = one.only?.();
  const property = fc.asyncProperty(only ? fc.constantFrom(...only) : one.inputs(), async (input) => {
    if (seen.harnessFault || shrinksLeft <= 0) return true;
    if (seen.failure) shrinksLeft -= 1;
    try {
      const outcome = await attempt(one, input, ask, seed);
      if (outcome === undefined) seen.held = true;
      if (outcome instanceof CaseSkipped) seen.skipped = outcome;
      if (!(outcome instanceof CaseFailed)) return true;
      seen.failure = outcome.failure;
      // Each try of an input that hangs or kills the provider would cost a timeout or a restart.
      if (outcome.stopped) shrinksLeft = 0;
      return false;
    } catch (fault) {
      seen.harnessFault = fault;
      return true;
    }
  });
  const examples = (only ?? one.listed)?.map((input): [JsonObject] => [input]);
  await fc.check(property, { seed, numRuns: only?.length ?? one.runs ?? 60, examples });
  if (seen.failure) throw new CaseFailed(seen.failure);
  if (seen.harnessFault) throw seen.harnessFault;
  if (!seen.held) throw seen.skipped;
}

async function forSome(one: Law, ask: Ask, seed: number): Promise<void> {
  let smallest: Failure | undefined;
  let skipped: CaseSkipped | undefined;
  const inputs = one.inputs();
  // Most laws are proved by their first inputs, so the rest are made only if they are needed.
  const most = one.runs ?? 200;
  let tried = 0;
  for (const numRuns of [1, 3, 10, 40].filter((count) => count < most).concat(most)) {
    // With one seed, a larger sample starts with the smaller one.
    const untried = [...(one.listed ?? []), ...fc.sample(inputs, { seed, numRuns })].slice(tried);
    tried += untried.length;
    for (const input of untried) {
      const outcome = await attempt(one, input, ask, seed);
      if (outcome === undefined) return;
      if (!(outcome instanceof CaseFailed)) skipped = outcome;
      else if (outcome.failure.breaks) throw new CaseFailed(outcome.failure);
      else if (!smallest || JSON.stringify(input).length < JSON.stringify(smallest.input).length)
        smallest = outcome.failure;
    }
  }
  throw smallest ? new CaseFailed(smallest) : skipped;
}
