import fc from "fast-check";
import type { JsonObject } from "../../json/record";
import { expectSame } from "../expect";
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
