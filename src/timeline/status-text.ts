import type { CallFacts } from "./model";

/** A call's outcome, marked if it rests on a guess. */
export function statusText({ outcome, guessed }: CallFacts): string {
  return guessed ? `${outcome} (guess)` : outcome;
}
