import fc from "fast-check";
import type { JsonObject } from "../../json/record";
import type { Ask } from "../case";
import { expectSame } from "../expect";
import type { Declared } from "../harness/protocol";
import { law, type Law } from "./law";

/** Any small JSON value, with the ones that code tends to trip on. */
export const anyValue: fc.Arbitrary<unknown> = fc.oneof(
  fc.constantFrom(null, 0, "", false, true, -1, 1.5, "constructor", [], {}, [null]),
  fc.string({ maxLength: 8 }),
  fc.dictionary(fc.constantFrom("a", "type", "id"), fc.oneof(fc.integer(), fc.string({ maxLength: 3 }))),
);

/** The law of every kind: two requests, then the first again. The harness checks each call for the other two parts. */
export function purityLaw(
  kind: string,
  requests: (freshId: string) => fc.Arbitrary<{ op: string; input: JsonObject }>,
): Law {
  return law({
    id: `law/${kind}/pure`,
    description: "it is deterministic, leaves its input alone and never throws",
    requirements: ["ALL-1", "ALL-2", "ALL-3"],
    // State that a provider keeps shows only on an id that it has not seen before.
    inputs: () =>
      fc.noBias(fc.nat()).chain((n) => fc.record({ first: requests(`id${n}`), between: requests(`id${n}`) })),
    async check({ first, between }, ask) {
      const before = await ask(first.op, first.input);
      await ask(between.op, between.input);
      expectSame(before, await ask(first.op, first.input), "the same input gave another result ");
    },
  });
}

/** A weekday's noon, a Friday's evening and a Sunday's night, in different years. */
const TIMES = ["2021-03-02T12:00:00Z", "2024-08-16T19:30:10Z", "2039-12-25T03:15:20Z"].map((time) => Date.parse(time));

/** Fails the case if the answer depends on the time. Only a module's clock can be set; any provider is asked again. */
export async function expectTimeless(op: string, input: JsonObject, { module }: Declared, ask: Ask): Promise<void> {
  const answers: unknown[] = [];
  for (const now of TIMES) answers.push(await ask(op, module ? { ...input, trial: { now } } : input));
  for (const later of answers.slice(1))
    expectSame(answers[0], later, `${op} reads the clock, or is random: the same input gave another result `);
}
