import { approvalsOf, callAnsweredBy } from "../approvals";
import { nameOf, type Fault, type Rule } from "../rule";

export const rule: Rule = {
  id: "stray-approval",
  severity: "error",
  docs: [
    "The last message answers a request for approval that is missing, or whose call has a result elsewhere or has been passed by",
    "Takes that answer out, so that the call doesn't run too late or twice",
  ],
  find(history) {
    const { answers, decided } = approvalsOf(history);
    return answers.flatMap((answer): Fault | [] => {
      const call = callAnsweredBy(answer);
      if (call && (call.kind === "serverCall" || decided.has(call) || call.partner?.item === answer.item)) return [];
      return {
        at: answer,
        message: call ? `the approval of ${nameOf(call)} comes too late` : "the approval has no request, or no call",
        mend() {
          history.drop(answer);
          return "took it out";
        },
      };
    });
  },
};
