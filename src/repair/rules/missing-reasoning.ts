import { isThinking } from "../../history/view";
import type { Rule } from "../rule";

export const rule: Rule = {
  id: "missing-reasoning",
  severity: "off",
  docs: ["In thinking mode, an answer with calls has lost its reasoning", "Gives it reasoning that is empty"],
  find(history) {
    const { request, byKind, items } = history;
    if (!request.thinks && byKind.thinking.length === 0) return [];
    return items
      .filter(({ parts }) => parts.some(({ kind }) => kind === "call") && !parts.some(isThinking))
      .map((answer) => ({
        at: answer,
        message: "this answer has calls, and lacks its reasoning",
        mend() {
          history.insert(
            history.newPart("thinking", answer.parts[0]!, { made: { type: "thinking", text: "" } }),
            answer,
            "first",
          );
          return "gave it reasoning that is empty";
        },
      }));
  },
};
