import fc from "fast-check";
import type { Entry } from "../../conversation/entry";
import { sameJson } from "../../json/difference";
import { own } from "../../json/record";
import { shown } from "../../json/schema";
import { expectSame, expectThat } from "../expect";
import { purityLaw } from "./any-provider";
import { callOf, hookOf, messyEntries, numbered, resultOf, TEXT } from "./entries";
import { law, type Law } from "./law";

const place = fc.nat(30);
const places = fc.array(place, { maxLength: 2 });

/** Whole calls with distinct ids, and prose, scattered. Each entry's `plan` is its call and slot, for the expected order. */
const scattered = fc
  .tuple(
    fc.array(fc.record({ call: place, pre: places, result: fc.option(place), post: places }), { maxLength: 4 }),
    places,
  )
  .map(([calls, prose]) => {
    const placed = calls.flatMap(({ call, pre, result, post }, index) => {
      const id = `t${index}`;
      const slots = [[call], pre, result === null ? [] : [result], post];
      const entries = [callOf(id), hookOf(id, "PreToolUse"), resultOf(id), hookOf(id, "PostToolUse")];
      return slots.flatMap((positions, slot) =>
        positions.map((at) => ({ at, entry: { ...entries[slot], plan: [id, slot] } as Entry })),
      );
    });
    return numbered(
      [...placed, ...prose.map((at) => ({ at, entry: TEXT }))].sort((a, b) => a.at - b.at).map(({ entry }) => entry),
    );
  });

/** What is left of `all` when each of `some` is taken out once. Fails if one is not there to take. */
function without(all: readonly Entry[], some: unknown): Entry[] {
  expectThat(Array.isArray(some), () => `expected an array, got ${shown(some)}`);
  const left = [...all];
  for (const entry of some) {
    const index = left.findIndex((other) => sameJson(other, entry));
    expectThat(index >= 0, () => `invented, changed or repeated: ${shown(entry)}`);
    left.splice(index, 1);
  }
  return left;
}

/** The laws of a Reorderer. */
export function reordererLaws(): Law[] {
  const inputs = () => fc.record({ entries: messyEntries });
  return [
    purityLaw("reorderer", () => inputs().map((input) => ({ op: "reorder", input }))),
    law({
      id: "law/reorderer/groups",
      description: "scattered calls are gathered, each where its call stands, and the tail follows",
      requirements: ["ORDER-1", "ORDER-2", "ORDER-3"],
      inputs: () =>
        fc.record({ entries: scattered, tail: fc.subarray(numbered([resultOf("t0"), callOf("new"), TEXT], "tail")) }),
      async check({ entries, tail }, ask) {
        const [idOf, slotOf] = [
          (entry: Entry) => own(entry.plan, "0"),
          (entry: Entry) => own(entry.plan, "1") as number,
        ];
        const expected = entries.flatMap((entry) => {
          if (!entry.plan) return [entry];
          return slotOf(entry) > 0
            ? []
            : entries.filter((other) => idOf(other) === idOf(entry)).sort((a, b) => slotOf(a) - slotOf(b));
        });
        expectSame([...expected, ...tail], await ask("reorder", { entries, tail }));
      },
    }),
    law({
      id: "law/reorderer/idempotent",
      description: "nothing is invented or repeated, and reordering twice changes nothing",
      requirements: ["ORDER-4"],
      runs: 150,
      inputs,
      async check({ entries }, ask) {
        const once = await ask("reorder", { entries });
        without(entries, once);
        expectSame(once, await ask("reorder", { entries: once }), "reordering again changed it ");
      },
    }),
    law({
      id: "law/reorderer/permutation",
      description: "every entry stays",
      requirements: ["ORDER-5"],
      inputs,
      async check({ entries }, ask) {
        const lost = without(entries, await ask("reorder", { entries }));
        expectThat(lost.length === 0, () => `lost: ${shown(lost[0])}`);
      },
    }),
  ];
}
