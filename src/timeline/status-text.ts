import type { CallFacts, Mark, Row } from "./model";

/** A call's outcome, marked if it rests on a guess. */
export function statusText({ outcome, guessed }: CallFacts): string {
  return guessed ? `${outcome} (guess)` : outcome;
}

/** A row's marks, less the one that its outcome already says. */
export function marksBeside({ marks = [], call }: Row): Mark[] {
  return marks.filter((mark) => mark !== call?.outcome);
}
