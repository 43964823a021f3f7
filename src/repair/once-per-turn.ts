import type { Turn } from "../history/turn";

/**
 * Makes a question about a turn that thousands of its parts can ask, for the cost of one. A history's turns are made
 * anew after each rule's mends, so an answer is never kept past them.
 */
export function oncePerTurn<T>(ask: (turn: Turn) => T): (turn: Turn) => T {
  const answers = new WeakMap<Turn, T>();
  return (turn) => {
    if (!answers.has(turn)) answers.set(turn, ask(turn));
    return answers.get(turn)!;
  };
}
