import { NO_CONTENT } from "../../conversation/placeholder";
import type { Rule } from "../rule";

export const rule: Rule = {
  id: "prompt-after-result",
  severity: "off",
  docs: ["A prompt directly follows a result", `Puts the answer \`${NO_CONTENT}\` between them`],
  find: (history) =>
    history.turns.flatMap(({ role, parts }) => {
      const at = parts.findLastIndex(({ kind }) => kind === "result");
      const [result, prompt] = [parts[at], parts[at + 1]];
      if (role !== "user" || !result || !prompt || result.item === prompt.item) return [];
      return {
        at: prompt.item,
        message: "this message directly follows a result",
        mend() {
          const answer = history.newPart("content", result, { made: { type: "text", text: NO_CONTENT } });
          history.moveAfter(result.item, answer, true).role = "assistant";
          return "put a short answer between them";
        },
      };
    }),
};
