import { keepAsText } from "../place-result";
import { nameOf, type Rule } from "../rule";

export const rule: Rule = {
  id: "orphan-result",
  severity: "error",
  docs: ["A result has no call", "Keeps it as labelled text"],
  find: (history) =>
    [...history.byKind.result, ...history.byKind.serverResult]
      .filter(({ partner }) => !partner)
      .map((result) => ({
        at: result,
        levelKey: result.marks?.pairsByName ? "orphan-by-name" : undefined,
        message: `the result of ${nameOf(result)} has no call`,
        mend: () => keepAsText(history, result, `The result of ${nameOf(result)}, a call that is not in this history`),
      })),
};
