import { isThinking } from "../../history/view";
import type { Rule } from "../rule";

export const rule: Rule = {
  id: "ends-in-thinking",
  severity: "off",
  docs: [
    "The last message is an answer that ends in thinking. A prompt after it makes it valid",
    "Only when asked: takes that thinking out",
  ],
  find(history) {
    const last = history.turns.at(-1);
    if (last?.role !== "assistant") return [];
    const trailing = last.parts.slice(last.parts.findLastIndex((part) => !isThinking(part)) + 1);
    if (trailing.length === 0) return [];
    const mend = () => {
      for (const part of trailing) history.drop(part);
      return "took it out";
    };
    return [{ at: trailing.at(-1)!, message: "the last answer ends in thinking", onRequest: true, mend }];
  },
};
