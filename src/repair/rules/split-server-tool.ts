import { UNKNOWN_OUTCOME } from "../../conversation/placeholder";
import type { History } from "../../history/history";
import type { Part } from "../../history/view";
import { placeBesideCall } from "../place-result";
import { nameOf, type Fault, type Rule } from "../rule";
import { besidesResults, pendingAcross } from "../server-tools";

export const rule: Rule = {
  id: "split-server-tool",
  severity: "error",
  docs: [
    "A server tool's call and result are not in one turn, or a finished turn has no such result",
    "Moves what came between the lines of one answer to after it, or else the result to its call. Adds a missing one as an error: a guess",
  ],
  find(history) {
    return history.byKind.serverCall.flatMap((call): Fault | [] => {
      const result = call.partner;
      if (!result && call.marks?.needsNoResult) return [];
      const { across, staysOpen } = pendingAcross(history, call);
      // Text in the last turn is the fault of text-closes-server-tool.
      const closedEarly = across.some((turn) => turn !== history.turns.at(-1) && besidesResults(turn).length > 0);
      if (staysOpen && !closedEarly) return [];
      if (result)
        return {
          at: result,
          message: `the server tool call ${nameOf(call)} is parted from its result`,
          mend: () => rejoin(history, call, result),
        };
      return {
        at: call,
        message: `the server tool call ${nameOf(call)} has no result`,
        guess: true,
        mend() {
          placeBesideCall(history, call, history.newResult(call, UNKNOWN_OUTCOME));
          return "added a result that says that the tool was unavailable";
        },
      };
    });
  },
};

function rejoin(history: History, call: Part, result: Part): string {
  const [own, between, rest] = history.turns.slice(call.item.turn, call.item.turn + 3);
  const { group } = call.item;
  if (
    group === undefined ||
    group !== result.item.group ||
    result.item.turn !== call.item.turn + 2 ||
    between!.role !== "user"
  ) {
    history.remove(result);
    placeBesideCall(history, call, result);
    return "moved the result to its call";
  }
  // Several calls of one answer may be parted by the same lines.
  if (history.placed.get(between!.first) !== rest!.items.at(-1)) {
    for (const item of between!.items) history.moveItemAfter(rest!.items.at(-1)!, item);
  }
  return `moved what came between the ${own!.items.length + rest!.items.length} lines of that answer to after them`;
}
