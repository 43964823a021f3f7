import { UNKNOWN_OUTCOME } from "../../conversation/placeholder";
import { approvalsOf } from "../approvals";
import { resultPlacer } from "../place-result";
import { nameOf, type Fault, type Rule } from "../rule";

export const rule: Rule = {
  id: "unanswered-call",
  severity: "error",
  docs: [
    "A call has no result. Only a warning where the agent makes one up, and at the very end of a transcript, where it may be running",
    "Adds an error result that says that the outcome is unknown. Leaves one at the end of a transcript, and one that waits for approval",
  ],
  find(history) {
    const place = resultPlacer(history);
    const { decided, awaited } = approvalsOf(history);
    return history.byKind.call
      .filter(({ partner, item, marks }) => !partner && !item.skipped && !marks?.needsNoResult)
      .filter((call) => !decided.has(call))
      .map((call): Fault => {
        if (history.isAtEnd(call))
          return {
            at: call,
            severity: "warning",
            message: `${nameOf(call)} has no result yet: it may still be running`,
          };
        const text = (call.flaws?.cutOff ? "The arguments of this call were cut off. " : "") + UNKNOWN_OUTCOME;
        return {
          at: call,
          message: `${nameOf(call)} has no result${awaited.has(call) ? ": it waits for approval" : ""}`,
          severity: awaited.has(call) ? "doubt" : undefined,
          mend() {
            place(history.newResult(call, text), true);
            return "added an error result that says that the outcome is unknown";
          },
        };
      });
  },
};
