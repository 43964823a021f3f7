import fc from "fast-check";
import type { Entry } from "../../conversation/entry";
import { sameJson } from "../../json/difference";
import { own } from "../../json/record";
import { shown } from "../../json/schema";
import { expectArray, expectSame, expectThat } from "../expect";
import type { Declared } from "../harness/protocol";
import { purityLaw } from "./any-provider";
import { callOf, hookOf, messyEntries, numbered, resultOf, TEXT } from "./entries";
import { law, lawOver, type Law } from "./law";
import { askAtLength, expectSameItems, FILLER, PAST_THE_STACK } from "./long-input";
import { realEntries } from "./real-entries";
import { profileLaws } from "./reorderer-profiles";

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
  const left = [...all];
  for (const entry of expectArray(some)) {
    const index = left.findIndex((other) => sameJson(other, entry));
    expectThat(index >= 0, () => `invented, changed or repeated: ${shown(entry)}`);
    left.splice(index, 1);
  }
  return left;
}

/** The right order of entries that have a `plan`. */
function asPlanned(entries: readonly Entry[]): Entry[] {
  const idOf = (entry: Entry) => own(entry.plan, "0");
  const slotOf = (entry: Entry) => own(entry.plan, "1") as number;
  return entries.flatMap((entry) => {
    if (!entry.plan) return [entry];
    if (slotOf(entry) > 0) return [];
    return entries.filter((other) => idOf(other) === idOf(entry)).sort((a, b) => slotOf(a) - slotOf(b));
  });
}

/** Calls, then entries of no call, then the results in reverse; and the right order of them all. */
function longHistory(calls: number, others: number): { entries: Entry[]; expected: Entry[] } {
  const ids = Array.from({ length: calls }, (_, index) => `t${index}`);
  const uses = numbered(ids.map(callOf), "call");
  const results = numbered(ids.map(resultOf), "result");
  const between = Array<Entry>(others).fill(FILLER);
  return {
    entries: [...uses, ...between, ...results.toReversed()],
    expected: [...uses.flatMap((use, index) => [use, results[index]!]), ...between],
  };
}

/** The laws of a Reorderer. */
export function reordererLaws(provider: Declared): Law[] {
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
        expectSame([...asPlanned(entries), ...tail], await ask("reorder", { entries, tail }));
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
    law({
      id: "law/reorderer/real-entries",
      description: "no entry is dropped, changed or moved for a field that real ones have",
      requirements: ["ORDER-9"],
      runs: 100,
      inputs: () => fc.record({ entries: realEntries }),
      async check({ entries }, ask) {
        const ordered = await ask("reorder", { entries });
        const [lost] = without(entries, ordered);
        expectThat(!lost, () => `the entry "${String(lost!.uuid)}" is lost`);
        expectSame(asPlanned(entries), ordered);
      },
    }),
    ...profileLaws(provider),
    ...[
      { name: "thousands", calls: 2600, others: 0 },
      { name: "past-the-stack", calls: 2, others: PAST_THE_STACK },
    ].map(({ name, ...size }) =>
      lawOver([size], {
        id: `law/reorderer/${name}`,
        description: `${size.calls} calls are gathered in a history of ${size.calls * 2 + size.others} entries`,
        requirements: ["ORDER-8"],
        async check({ calls, others }, ask) {
          const { entries, expected } = longHistory(calls, others);
          expectSameItems(expected, await askAtLength(ask, "reorder", { entries }));
        },
      }),
    ),
  ];
}
