import type { History } from "../history/history";
import type { Turn } from "../history/turn";
import type { Part } from "../history/view";
import { obtain } from "../json/record";

/** Where the approvals at the end of a history stand. */
export interface Approvals {
  /** The answers to requests that stand in the last message. The owner acts on these, and on no others. */
  answers: Part[];
  /** The calls that the owner will run, or tell of their denial, when it is given this history. */
  decided: Set<Part>;
  /** The turn of the earliest of those, or Infinity. */
  firstDecidedTurn: number;
  /** The calls about which the person has been asked, and has said nothing since. */
  awaited: Set<Part>;
}

/** A history's turns are made anew after each edit, so they mark how long what was worked out still holds. */
const known = new WeakMap<Turn[], Approvals>();

/** Works out which calls without a result are waiting on an approval that can still take effect. */
export function approvalsOf(history: History): Approvals {
  return obtain(known, history.turns, () => findApprovals(history));
}

/** The call that an answer to a request is about. */
export function callAnsweredBy(answer: Part): Part | undefined {
  return answer.partner?.partner;
}

function findApprovals({ byKind, turns }: History): Approvals {
  const lastItem = turns.at(-1)?.items.at(-1);
  const lastPrompt = turns.findLastIndex(hasPrompt);
  // A result that came after a prompt would be too late.
  const isOpen = (call: Part | undefined): call is Part =>
    call?.kind === "call" && !call.partner && call.item.turn > lastPrompt;
  const notes = byKind.approval.filter(({ marks }) => marks?.approval);
  const isRequest = ({ marks }: Part) => marks!.approval!.asksFor !== undefined;
  const allAnswers = notes.filter((note) => !isRequest(note));
  const answers = allAnswers.filter(({ item }) => item === lastItem);
  const answered = new Set(allAnswers.map(({ partner }) => partner));
  const openRequests = answers.length > 0 ? [] : notes.filter((note) => isRequest(note) && !answered.has(note));
  const decided = answers.map(callAnsweredBy).filter(isOpen);
  return {
    answers,
    decided: new Set(decided),
    firstDecidedTurn: decided.reduce((first, { item }) => Math.min(first, item.turn), Infinity),
    awaited: new Set(openRequests.map(({ partner }) => partner).filter(isOpen)),
  };
}

function hasPrompt({ role, parts }: Turn): boolean {
  return role === "user" && parts.some(({ kind }) => kind !== "result" && kind !== "approval");
}
