import { NO_CONTENT } from "../../conversation/placeholder";
import type { History } from "../../history/history";
import type { Turn } from "../../history/turn";
import type { Part } from "../../history/view";
import { memoized } from "../../json/record";
import type { Fault, Rule } from "../rule";

const saysSomething = memoized(({ parts }: Turn) => parts.some(({ kind }) => kind !== "emptyText"));

export const rule: Rule = {
  id: "empty-content",
  severity: "error",
  onlyRejected: true,
  docs: [
    "A text block or a message is empty, `tool_calls` is `[]`, or a message for results has none. Only a doubt where the provider is not known",
    `Removes it. A message with nothing else says \`${NO_CONTENT}\``,
  ],
  find(history) {
    const { byKind, flawed, items, traits } = history;
    // The API lets an answer at the very end be empty: the model goes on from it.
    const isPrefill = ({ item, flaws }: Part) =>
      flaws?.emptyMessage && item.role === "assistant" && (item === items.at(-1) || traits.isTranscript);
    // Models often start an answer with blank text, which a transcript stores and its owner leaves out.
    const isPadding = ({ item }: Part) =>
      traits.isTranscript && item.role === "assistant" && saysSomething(history.turns[item.turn]!);
    return [
      ...byKind.emptyText
        .filter((part) => !isPrefill(part) && !isPadding(part))
        .map((part) => ({ at: part, message: "the text is empty", mend: () => remove(history, part) })),
      ...byKind.emptyCallList.map((part) => (part.item.role === "user" ? noResults : noCalls)(history, part)),
      ...flawed
        .filter(
          ({ flaws, edit, kind }) => flaws!.emptyText && kind === "result" && !edit?.noEmptyText && !edit?.errorText,
        )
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

function noCalls(history: History, part: Part): Fault {
  return {
    at: part,
    message: "the list of calls is empty",
    // OpenAI rejects it, and Mistral takes it.
    severity: "doubt",
    levelKey: "empty-call-list",
    mend: () => remove(history, part),
  };
}

function noResults(history: History, part: Part): Fault {
  return {
    at: part,
    message: "the message holds nothing",
    // An SDK may leave it out by itself.
    severity: "warning",
    mend() {
      history.remove(part);
      return "removed it";
    },
  };
}

function remove(history: History, part: Part): string {
  const { item } = part;
  const turn = history.turns[item.turn]!;
  // One line of a longer answer can go; a message can't, or its neighbours would merge.
  // Lines are emptied from the first on, so the search starts at the last.
  const isLineOfAnswer =
    item.group !== undefined && turn.items.findLast((other) => other !== item && history.sizeOf(other) > 0);
  if (history.sizeOf(item) > 1 || isLineOfAnswer) {
    history.remove(part);
    return "removed it";
  }
  history.edit(part, { text: NO_CONTENT }, "content");
  return `wrote "${NO_CONTENT}"`;
}
