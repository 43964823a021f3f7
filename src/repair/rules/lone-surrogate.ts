import type { Rule } from "../rule";

export const rule: Rule = {
  id: "lone-surrogate",
  severity: "error",
  onlyRejected: true,
  docs: [
    "A string holds half a surrogate pair, as when text is cut in the middle of an emoji",
    "Replaces that half with U+FFFD. Leaves signed thinking and unknown blocks",
  ],
  find: (history) =>
    history.flawed
      .filter(({ flaws, edit, item }) => flaws!.surrogate !== undefined && !edit?.wellFormed && !item.skipped)
      .map((part) => {
        const fault = { at: part, inside: part.flaws!.surrogate, message: "the text holds half a surrogate pair" };
        if (part.kind === "signedThinking" || part.kind === "unknown") return fault;
        return {
          ...fault,
          mend() {
            history.edit(part, { wellFormed: true });
            return "replaced that half with U+FFFD";
          },
        };
      }),
};
