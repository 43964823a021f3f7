import type { Turn } from "../../history/turn";
import { memoized } from "../../json/record";
import { isInAnsweringTurn } from "../place-result";
import { nameOf, type Rule } from "../rule";

const lastResultOf = memoized(({ parts }: Turn) => parts.findLast(({ kind }) => kind === "result")!);

export const rule: Rule = {
  id: "image-in-error-result",
  severity: "off",
  onlyRejected: true,
  docs: [
    "A result is an error, and holds more than text",
    "Moves the images to after the turn's results, with a label",
  ],
  find: (history) =>
    history.byKind.result
      .filter((result) => result.flaws?.mediaInError && !result.edit?.errorText && isInAnsweringTurn(history, result))
      .map((result) => ({
        at: result,
        message: `the error result of ${nameOf(result)} holds more than text`,
        mend() {
          history.edit(result, { errorText: "The call failed. What it gave follows the results." });
          const label = `[Attached to the error result of ${nameOf(result)}:]`;
          const { item } = lastResultOf(history.turns[result.item.turn]!);
          history.insert(history.newPart("content", result, { label, onlyAttachments: true }), item, "last");
          return "moved the rest to after the results";
        },
      })),
};
