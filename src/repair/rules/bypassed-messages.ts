import { counted } from "../../text/printable";
import type { Rule } from "../rule";

export const rule: Rule = {
  id: "bypassed-messages",
  severity: "error",
  docs: [
    "The chain goes around messages that were neither rewound nor tried again",
    "Leads the chain through them: a guess",
  ],
  find: ({ linkFaults, repointed }) =>
    [...linkFaults]
      .filter(({ kind }) => kind === "bypass")
      .map((fault) => ({
        at: fault.item,
        message: `the chain goes around ${counted(fault.lost!, "message")} here`,
        guess: true,
        mend() {
          const { id } = fault.parent!.link!;
          linkFaults.delete(fault);
          if (fault.isPointer) repointed.set(fault.item, id);
          return `linked it to ${id}, the last of them`;
        },
      })),
};
