import { deriveUuid } from "../../conversation/derive-uuid";
import type { History } from "../../history/history";
import { ILLEGAL_CHARACTER } from "../../history/part-flaws";
import type { Part } from "../../history/view";
import { nameOf, type Fault, type Rule } from "../rule";

export const rule: Rule = {
  id: "invalid-id",
  severity: "error",
  docs: [
    "An id is missing, or is used twice in one turn; for Anthropic, also used twice anywhere, or not `[A-Za-z0-9_-]+`. An OpenAI id of over 40 characters is a warning",
    "Renames the call and its result. Leaves a long id",
  ],
  find(history) {
    const { strictIds, longestSafeId = Infinity } = history.traits;
    const pattern = patternOf(history);
    const lastTurnOf = new Map<string, number>();
    const faults: Fault[] = [];
    // The result of a call that is running will come under its present id.
    const open = history.turns
      .slice(-2)
      .flatMap(({ parts }) => parts.filter((part) => part.kind === "call" && !part.partner && !part.item.skipped));
    const running = new Set(open.filter((call) => history.isAtEnd(call)).map(({ id }) => id));
    for (const call of history.byKind.call) {
      const { id, item } = call;
      // The owner gives the ids of another model's calls the right form as it sends them.
      const isSentAsStored = !item.isOfOtherModel;
      let problem: string | undefined;
      if (id === "") problem = "the call has no id";
      else if (isSentAsStored && strictIds && ILLEGAL_CHARACTER.test(id))
        problem = `the id ${id} has a character that the API forbids`;
      else if (isSentAsStored && pattern && !call.marks?.pairsByName && !pattern.test(id))
        problem = `the id ${id} is not of the form that the API asks for`;
      // A call with no id, or with another's, is dropped by some owners.
      let onlyRejected = id !== "";
      if (history.reusedIds.has(id) && !item.skipped) {
        if (strictIds ? lastTurnOf.has(id) : lastTurnOf.get(id) === item.turn) {
          problem ??= `the id ${id} is used by an earlier call`;
          onlyRejected = false;
        }
        lastTurnOf.set(id, item.turn);
      }
      if (problem && !item.skipped && !running.has(id))
        faults.push({ at: call, message: problem, onlyRejected, mend: () => rename(history, call) });
      else if (id.length > longestSafeId)
        faults.push({ at: call, severity: "warning", message: `some servers reject an id as long as ${nameOf(call)}` });
    }
    return faults;
  },
};

function patternOf({ traits }: History): RegExp | undefined {
  return traits.idPattern === undefined ? undefined : new RegExp(traits.idPattern);
}

/** The next number to try for each stem, so that a thousand calls with one id take linear time. */
const counters = new WeakMap<History, Map<string, number>>();

function rename(history: History, call: Part): string {
  const stem = call.id.replace(new RegExp(ILLEGAL_CHARACTER, "g"), "_") || "call";
  const counts = counters.get(history) ?? new Map<string, number>();
  let count = counts.get(stem) ?? 1;
  const pattern = patternOf(history);
  function candidate(): string {
    const readable = count === 1 ? stem : `${stem}_${count}`;
    if (!pattern || pattern.test(readable)) return readable;
    // A hash gives an id of letters and digits, at whichever length the provider takes.
    const digits = deriveUuid(readable).replaceAll("-", "");
    const lengths = Array.from(digits, (_, index) => digits.length - index);
    return digits.slice(
      0,
      lengths.find((length) => pattern.test(digits.slice(0, length))),
    );
  }
  while (!history.claimId(candidate())) count++;
  const id = candidate();
  counters.set(history, counts.set(stem, count));
  for (const part of call.partner ? [call, call.partner] : [call]) {
    part.id = id;
    history.edit(part, { renamed: true });
  }
  return `renamed it, and its result, to ${id}`;
}
