import { nameOf, type Rule } from "../rule";
import { besidesResults, pendingAcross } from "../server-tools";

export const rule: Rule = {
  id: "text-closes-server-tool",
  severity: "error",
  docs: [
    "Text follows the client's results while a server tool has yet to run",
    "Takes the text out, and hands it back to be sent later. Leaves it in a transcript",
  ],
  find(history) {
    const last = history.turns.at(-1)!;
    const pending = history.byKind.serverCall.find((call) => {
      const { across, staysOpen } = pendingAcross(history, call);
      return (
        !call.partner &&
        !call.marks?.needsNoResult &&
        staysOpen &&
        across.at(-1) === last &&
        across.slice(0, -1).every((turn) => besidesResults(turn).length === 0)
      );
    });
    const parts = pending ? besidesResults(last) : [];
    if (!pending || !parts[0]) return [];
    const defer = () => {
      for (const part of parts) {
        history.remove(part);
        history.deferred.push(part);
      }
      return "took it out, with all that follows it, to be sent after the next answer";
    };
    const message = `this ends the turn while the server tool call ${nameOf(pending)} has yet to run`;
    return [{ at: parts[0], message, mend: history.traits.isTranscript ? undefined : defer }];
  },
};
