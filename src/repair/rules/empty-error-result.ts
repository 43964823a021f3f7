import { nameOf, type Rule } from "../rule";

export const rule: Rule = {
  id: "empty-error-result",
  severity: "off",
  onlyRejected: true,
  docs: ["A result is an error, and has no content", "Gives it a short text"],
  find: (history) =>
    history.byKind.result
      .filter(({ flaws, edit }) => flaws?.emptyError && !edit?.errorText)
      .map((result) => ({
        at: result,
        message: `the error result of ${nameOf(result)} is empty`,
        mend() {
          history.edit(result, { errorText: "The call failed, with no output." });
          return "gave it a text that says that the call failed";
        },
      })),
};
