import type { History } from "../history/history";
import type { Turn } from "../history/turn";
import type { Part } from "../history/view";
import { memoized } from "../json/record";

// Thousands of a turn's parts may ask these. Turns are made anew after each rule's mends, so no answer goes stale.
const makesClientCalls = memoized(({ parts }: Turn) => parts.some(({ kind }) => kind === "call"));

/**
 * A server tool that is called beside a client tool runs only after the client's result is sent, and stays open for
 * as long as each answer makes client calls. Gives the user's turns that it is open across, and whether it is still
 * open where it ends: at its result, or at the end of the history.
 */
export function pendingAcross({ turns }: History, call: Part): { across: Turn[]; staysOpen: boolean } {
  const end = call.partner?.item.turn ?? turns.length;
  const across: Turn[] = [];
  for (let at = call.item.turn; at < end && at + 1 < turns.length; at += 2) {
    if (turns[at + 1]!.role !== "user" || !makesClientCalls(turns[at]!)) return { across, staysOpen: false };
    across.push(turns[at + 1]!);
  }
  return { across, staysOpen: end >= call.item.turn };
}

/** What a user's turn holds besides results. */
export const besidesResults = memoized(({ parts }: Turn) => parts.filter(({ kind }) => kind !== "result"));
