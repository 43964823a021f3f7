import fc from "fast-check";
import { BUILDERS } from "../../test/history-builders";
import { damaged } from "../../test/history-generators";
import { blocksIn, describeRepairLaws, RUNS } from "../../test/repair-laws";
import { repairHistory } from "../index";

for (const [format, build] of Object.entries(BUILDERS)) describeRepairLaws(format, build);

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
