import { nameOf, type Rule } from "../rule";

export const rule: Rule = {
  id: "aborted-turn-result",
  severity: "error",
  docs: [
    "A result belongs to an aborted turn, which the agent leaves out when it sends the history",
    "Marks the turn as finished, so that both are sent",
  ],
  find({ byKind }) {
    const calls = new Map(
      byKind.call.filter(({ item, partner }) => item.skipped && partner).map((call) => [call.item, call]),
    );
    return [...calls].map(([item, call]) => ({
      at: call.partner!,
      message: `the result of ${nameOf(call)} is sent without its call, whose turn was aborted`,
      mend() {
        item.skipped = false;
        item.changed = true;
        return "marked the call's turn as finished, since the tool did run";
      },
    }));
  },
};
