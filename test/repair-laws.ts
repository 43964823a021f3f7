import fc from "fast-check";
import { checkHistory, repairHistory } from "../src/index";
import { damaged, valid } from "./history-generators";

export const RUNS = { seed: 1, numRuns: Number(process.env.RUNS ?? 400) };

/** What a reader of the tree reaches from its last entry. */
function reachable(entries) {
  const byId = new Map(entries.map((entry) => [entry.uuid ?? entry.id, entry]));
  if (!entries.some((entry) => "parentUuid" in entry || "parentId" in entry)) return entries;
  const chain = [];
  for (
    let entry = entries.at(-1);
    entry && !chain.includes(entry);
    entry = byId.get(entry.parentUuid ?? entry.parentId)
  )
    chain.unshift(entry);
  return chain;
}

const wordsIn = (value) => (JSON.stringify(value).match(/<\d+>/g) ?? []).sort();
export const blocksIn = (entries, ...types) =>
  entries.flatMap((entry) => (entry.message ?? entry).content ?? []).filter((one) => types.includes(one.type));

/**
 * The laws of repair, on randomly damaged histories. `build` writes an abstract history in the format. `options` may have
 * `plugins`, a `target`, and `unmendable`: the rules whose errors a repair may leave.
 */
export function describeRepairLaws(format, build, { unmendable = [], ...more } = {}) {
  const options = { format, ...more };
  const mayBeLeft = ["text-closes-server-tool", "ends-in-thinking", ...unmendable];
  describe(format, () => {
    const broken = fc.tuple(damaged, fc.nat(30)).map(([messages, cut]) => {
      const entries = build(messages);
      for (const field of ["parentUuid", "parentId"])
        if (cut > 2 && entries[cut]?.[field]) entries[cut][field] = cut % 2 ? "gone" : `e${cut}`;
      return entries;
    });

    test("a valid history has no finding, and comes back as it is", () => {
      fc.assert(
        fc.property(valid.map(build), (entries) => {
          expect(checkHistory(entries, options).findings).toEqual([]);
          expect(repairHistory(entries, options).messages.every((entry, index) => entry === entries[index])).toBe(true);
        }),
        { ...RUNS, numRuns: 50 },
      );
    });

    test("repair is deterministic and idempotent, leaves its input alone, loses nothing, and says what it left", () => {
      fc.assert(
        fc.property(broken, (entries) => {
          const before = JSON.stringify(entries);
          const repaired = repairHistory(entries, options);
          const { messages, changes, remaining, deferred, removed = [] } = repaired;
          expect(JSON.stringify(entries)).toBe(before);
          expect(repairHistory(entries, options)).toEqual(repaired);
          expect(repairHistory(messages, options)).toMatchObject({ messages, changes: [] });
          const rules = (findings) => findings.map(({ rule }) => rule).sort();
          expect(rules(checkHistory(messages, options).findings)).toEqual(rules(remaining));
          const isOnlyReasoning = entries.every(({ type }) => type === "reasoning");
          const errors = remaining.filter(({ severity, rule }) => severity === "error" && !mayBeLeft.includes(rule));
          expect(errors.filter(({ rule }) => !(isOnlyReasoning && rule === "lone-reasoning"))).toEqual([]);
          expect(wordsIn([reachable(messages), deferred, removed])).toEqual(wordsIn(entries));
          expect(blocksIn(messages, "thinking", "later")).toEqual(blocksIn(entries, "thinking", "later"));
          expect(changes.length > 0).toBe(JSON.stringify(messages) !== before);
        }),
        RUNS,
      );
    });
  });
}
