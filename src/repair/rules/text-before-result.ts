import { resultPlacer, resultsAfterText } from "../place-result";
import { nameOf, type Rule } from "../rule";

export const rule: Rule = {
  id: "text-before-result",
  severity: "error",
  docs: ["Other content comes before a result in its message", "Moves the result ahead of it"],
  find(history) {
    const place = resultPlacer(history);
    return resultsAfterText(history)
      .filter(({ result, text }) => history.traits.results === "grouped" || result.item === text.item)
      .map(({ result }) => ({
        at: result,
        message: `the result of ${nameOf(result)} comes after other content`,
        mend() {
          place(result);
          return "moved it ahead of that content";
        },
      }));
  },
};
