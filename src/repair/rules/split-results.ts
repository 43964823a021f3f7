import type { Item, Part } from "../../history/view";
import { isInAnsweringTurn } from "../place-result";
import { nameOf, type Rule } from "../rule";

export const rule: Rule = {
  id: "split-results",
  severity: "off",
  docs: ["The results of one turn's calls are not all in the next message", "Moves them there, in their order"],
  find(history) {
    const lastMovedTo = new Map<Item, Part>();
    return history.byKind.result
      .filter(
        (result) => isInAnsweringTurn(history, result) && result.item !== history.turns[result.item.turn]!.items[0],
      )
      .map((result) => {
        const home = history.turns[result.item.turn]!.first;
        return {
          at: result,
          message: `the result of ${nameOf(result)} is not in the message that follows its call`,
          mend() {
            history.remove(result);
            const after = lastMovedTo.get(home) ?? home.parts.findLast(({ kind }) => kind === "result");
            history.insert(result, home, after ? { after } : "first");
            lastMovedTo.set(home, result);
            return "moved it there";
          },
        };
      });
  },
};
