import fc from "fast-check";
import { BUILDERS } from "../../test/history-builders";
import { damaged, valid } from "../../test/history-generators";
import { checkHistory, repairHistory } from "../index";

const RUNS = { seed: 1, numRuns: Number(process.env.RUNS ?? 400) };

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
const blocksIn = (entries, ...types) =>
  entries.flatMap((entry) => (entry.message ?? entry).content ?? []).filter((one) => types.includes(one.type));

describe.each(Object.keys(BUILDERS))("%s", (format) => {
  const broken = fc.tuple(damaged, fc.nat(30)).map(([messages, cut]) => {
    const entries = BUILDERS[format](messages);
    for (const field of ["parentUuid", "parentId"])
      if (cut > 2 && entries[cut]?.[field]) entries[cut][field] = cut % 2 ? "gone" : `e${cut}`;
    return entries;
  });

  test("a valid history has no finding, and comes back as it is", () => {
    fc.assert(
      fc.property(valid.map(BUILDERS[format]), (entries) => {
        expect(checkHistory(entries, { format }).findings).toEqual([]);
        expect(repairHistory(entries, { format }).messages.every((entry, index) => entry === entries[index])).toBe(
          true,
        );
      }),
      { ...RUNS, numRuns: 50 },
    );
  });

  test("repair is deterministic and idempotent, leaves its input alone, loses nothing, and says what it left", () => {
    fc.assert(
      fc.property(broken, (entries) => {
        const before = JSON.stringify(entries);
        const repaired = repairHistory(entries, { format });
        const { messages, changes, remaining, deferred } = repaired;
        expect(JSON.stringify(entries)).toBe(before);
        expect(repairHistory(entries, { format })).toEqual(repaired);
        expect(repairHistory(messages, { format })).toMatchObject({ messages, changes: [] });
        const rules = (findings) => findings.map(({ rule }) => rule).sort();
        expect(rules(checkHistory(messages, { format }).findings)).toEqual(rules(remaining));
        expect(
          remaining.filter(({ severity, rule }) => severity === "error" && rule !== "text-closes-server-tool"),
        ).toEqual([]);
        expect(wordsIn([reachable(messages), deferred])).toEqual(wordsIn(entries));
        expect(blocksIn(messages, "thinking", "later")).toEqual(blocksIn(entries, "thinking", "later"));
        expect(changes.length > 0).toBe(JSON.stringify(messages) !== before);
      }),
      RUNS,
    );
  });
});

test("a repaired Anthropic history meets the API's rules on pairs, as stated apart from the rules", () => {
  fc.assert(
    fc.property(damaged.map(BUILDERS.anthropic), (entries) => {
      const turns = [];
      for (const { role, content } of repairHistory(entries, { format: "anthropic" }).messages) {
        if (turns.at(-1)?.role === role) turns.at(-1).content.push(...content);
        else turns.push({ role, content: [...content] });
      }
      const ids = blocksIn(turns, "tool_use").map((call) => call.id);
      expect(new Set(ids.filter((one) => /^[\w-]+$/.test(one))).size).toBe(ids.length);
      [...turns, { content: [] }].forEach((turn, index) => {
        const calls = blocksIn(turns.slice(Math.max(0, index - 1), index), "tool_use").map((call) => call.id);
        expect(
          turn.content
            .slice(0, calls.length)
            .map((one) => one.tool_use_id)
            .sort(),
        ).toEqual(calls.sort());
        expect(blocksIn([turn], "tool_result")).toHaveLength(calls.length);
      });
    }),
    RUNS,
  );
});
