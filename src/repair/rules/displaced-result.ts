import type { History } from "../../history/history";
import type { Part } from "../../history/view";
import { isInAnsweringTurn, resultPlacer, resultsAfterText } from "../place-result";
import { nameOf, type Fault, type Rule } from "../rule";

export const rule: Rule = {
  id: "displaced-result",
  severity: "error",
  docs: [
    "A result does not follow its call's turn. Only a warning where the agent moves it back itself",
    "Moves it there",
  ],
  find(history) {
    const place = resultPlacer(history);
    const elsewhere = history.byKind.result.filter(
      (result) => result.partner?.partner === result && !isInAnsweringTurn(history, result),
    );
    // Where each result is a message of its own, a message before it displaces it.
    const interrupted =
      history.traits.results === "grouped"
        ? []
        : resultsAfterText(history).filter(({ result, text }) => result.item !== text.item);
    return [...elsewhere, ...interrupted.map(({ result }) => result)].map((result): Fault => ({
      at: result,
      message: `the result of ${nameOf(result)} does not follow its call`,
      levelKey: result.item.turn > result.partner!.item.turn ? "late-result" : undefined,
      severity: isHealed(history, result) ? "warning" : "error",
      mend() {
        place(result);
        return "moved it to its call";
      },
    }));
  },
};

function isHealed({ traits }: History, { item, partner }: Part): boolean {
  return (
    Boolean(traits.healsNearbyResults) &&
    item.link?.place !== "stray" &&
    item.parts.length === 1 &&
    Math.abs(item.turn - partner!.item.turn) === 1
  );
}
