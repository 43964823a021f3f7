import type { Rule } from "../rule";

export const rule: Rule = {
  id: "repeated-call",
  severity: "error",
  docs: [
    "An answer has one call in two spellings, so a gateway sends it twice",
    "Keeps the copy in the format's own spelling, with its result",
  ],
  find: (history) =>
    history.byKind.repeatedCall.map((copy) => ({
      at: copy,
      message: "the call is there twice, in two spellings",
      mend() {
        history.drop(copy);
        return "removed this copy";
      },
    })),
};
