import type { FormatTraits } from "../../history/history-format";
import { ILLEGAL_CHARACTER, SAFE_NAME_LENGTH } from "../../history/part-flaws";
import { nameOf, type Rule } from "../rule";

export const rule: Rule = {
  id: "invalid-name",
  severity: "error",
  docs: [
    "A tool's name is empty, or is too long or has a character that the API forbids",
    "Gives it a legal name, and keeps the result. The report has the old name",
  ],
  find(history) {
    // What another model took, the one that gets the next request may still reject.
    const lastAnswer = history.turns.findLastIndex(
      ({ role, first }) => role === "assistant" && !first.skipped && !first.isOfOtherModel,
    );
    return history.flawed.flatMap((call) => {
      const { badName } = call.flaws!;
      if (badName === undefined || call.edit?.name || call.item.skipped) return [];
      const problem = problemOf(badName, history.traits);
      if (problem === undefined) return [];
      return {
        at: call,
        message: `the tool's name in ${nameOf(call)} ${problem}`,
        onlyRejected: call.item.turn < lastAnswer,
        mend() {
          const old = badName.trim();
          const longest = Math.min(SAFE_NAME_LENGTH, history.traits.longestName ?? Infinity);
          const name = (old.replace(new RegExp(ILLEGAL_CHARACTER, "g"), "_") || "unnamed_tool").slice(0, longest);
          history.edit(call, { name });
          // Some formats store the name with the result too.
          if (call.partner) history.edit(call.partner, { name });
          return `changed ${JSON.stringify(old)} to ${name}`;
        },
      };
    });
  },
};

function problemOf(name: string, { longestName = Infinity, strictNames }: FormatTraits): string | undefined {
  if (name.trim() === "") return "is empty";
  if (name.length > longestName) return "is too long";
  return strictNames && ILLEGAL_CHARACTER.test(name) ? "has a character that the API forbids" : undefined;
}
