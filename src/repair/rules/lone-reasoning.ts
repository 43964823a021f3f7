import { isThinking } from "../../history/view";
import type { Rule } from "../rule";

export const rule: Rule = {
  id: "lone-reasoning",
  severity: "off",
  onlyRejected: true,
  docs: ["A reasoning item has lost the message or the call that it led to", "Takes it out"],
  find(history) {
    const { thinking, signedThinking } = history.byKind;
    if (thinking.length === 0 && signedThinking.length === 0) return [];
    return history.turns
      .filter(({ parts }) => parts.length > 0 && isThinking(parts.at(-1)!))
      .flatMap(({ parts }) => parts.slice(parts.findLastIndex((part) => !isThinking(part)) + 1))
      .filter(({ marks }) => marks?.needsFollower)
      .map((reasoning) => ({
        at: reasoning,
        message: "no message or call follows this reasoning",
        mend() {
          history.drop(reasoning);
          return "took it out";
        },
      }));
  },
};
