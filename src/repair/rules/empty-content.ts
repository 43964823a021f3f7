import { NO_CONTENT } from "../../conversation/placeholder";
import type { History } from "../../history/history";
import type { Part } from "../../history/view";
import type { Rule } from "../rule";

export const rule: Rule = {
  id: "empty-content",
  severity: "error",
  docs: [
    "A text block or a message is empty, or `tool_calls` is `[]`",
    `Removes it. A message with nothing else says \`${NO_CONTENT}\``,
  ],
  find(history) {
    const { byKind, flawed, items, traits } = history;
    // The API lets an answer at the very end be empty: the model goes on from it.
    const isPrefill = ({ item, flaws }: Part) =>
      flaws?.emptyMessage && item.role === "assistant" && (item === items.at(-1) || traits.isTranscript);
    return [
      ...byKind.emptyText
        .filter((part) => !isPrefill(part))
        .map((part) => ({ at: part, message: "the text is empty", mend: () => remove(history, part) })),
      ...byKind.emptyCallList.map((part) => ({
        at: part,
        message: "the list of calls is empty",
        mend: () => remove(history, part),
      })),
      ...flawed
        .filter(({ flaws, edit, kind }) => flaws!.emptyText && kind === "result" && !edit?.noEmptyText)
        .map((part) => ({
          at: part,
          message: "the result holds an empty text block",
          mend() {
            history.edit(part, { noEmptyText: true });
            return "removed that block";
          },
        })),
    ];
  },
};

function remove(history: History, part: Part): string {
  const { item } = part;
  const turn = history.turns[item.turn]!;
  // One line of a longer answer can go; a message can't, or its neighbours would merge.
  const isLineOfAnswer =
    item.group !== undefined && turn.items.some((other) => other !== item && other.parts.length > 0);
  if (item.parts.length > 1 || isLineOfAnswer) {
    history.remove(part);
    return "removed it";
  }
  history.edit(part, { text: NO_CONTENT }, "content");
  return `wrote "${NO_CONTENT}"`;
}
