import { Part } from "../../history/view";
import type { Rule } from "../rule";

const PROMPT = "Continue.";

export const rule: Rule = {
  id: "ends-in-answer",
  severity: "off",
  docs: [
    "A request ends in the model's turn. A doubt for a Gemini request that doesn't name its model's version",
    `Adds the prompt \`${PROMPT}\`: a guess`,
  ],
  find(history) {
    const last = history.turns.at(-1);
    // An open call needs its result, not a prompt, and `unanswered-call` says so.
    if (last?.role !== "assistant" || last.parts.some(({ kind, partner }) => kind === "call" && !partner)) return [];
    const item = last.items.at(-1)!;
    const mend = () => {
      const prompt = new Part("content", item, 0);
      prompt.edit = { made: { type: "text", text: PROMPT } };
      history.moveAfter(item, prompt, true);
      return `added the prompt "${PROMPT}"`;
    };
    return [{ at: item, message: "the request ends in the model's turn", guess: true, mend }];
  },
};
