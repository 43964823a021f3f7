import { ILLEGAL_CHARACTER } from "../../history/part-flaws";
import { nameOf, type Rule } from "../rule";

/** Every provider takes a name of this length. */
const SAFE_LENGTH = 64;

export const rule: Rule = {
  id: "invalid-name",
  severity: "error",
  onlyRejected: true,
  docs: [
    "A tool's name is empty, or is too long or has a character that the API forbids",
    "Gives it a legal name, and keeps the result. The report has the old name",
  ],
  find: (history) =>
    history.flawed
      .filter(({ flaws, edit, item }) => flaws!.badName !== undefined && !edit?.name && !item.skipped)
      .map((call) => {
        const old = call.flaws!.badName!.trim();
        const longest = Math.min(SAFE_LENGTH, history.traits.longestName ?? SAFE_LENGTH);
        let problem = "has a character that the API forbids";
        if (old === "") problem = "is empty";
        if (old.length > (history.traits.longestName ?? Infinity)) problem = "is too long";
        return {
          at: call,
          message: `the tool's name in ${nameOf(call)} ${problem}`,
          mend() {
            const name = (old.replace(new RegExp(ILLEGAL_CHARACTER, "g"), "_") || "unnamed_tool").slice(0, longest);
            history.edit(call, { name });
            // Some formats store the name with the result too.
            if (call.partner) history.edit(call.partner, { name });
            return `changed ${JSON.stringify(old)} to ${name}`;
          },
        };
      }),
};
