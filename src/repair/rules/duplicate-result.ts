import { keepAsText } from "../place-result";
import { nameOf, type Rule } from "../rule";

export const rule: Rule = {
  id: "duplicate-result",
  severity: "error",
  docs: [
    "A call has more than one result",
    "A success wins over an error, else the first. Keeps the other as labelled text",
  ],
  find: (history) =>
    [...history.byKind.result, ...history.byKind.serverResult]
      .filter((result) => result.partner && result.partner.partner !== result)
      .map((result) => ({
        at: result,
        message: `${nameOf(result)} has another result`,
        mend: () => keepAsText(history, result, `Another result of ${nameOf(result)}`),
      })),
};
