/** The calls and results that share one id, in the order in which they came. */
export interface Occurrence {
  isCall: boolean;
}

/**
 * Gives each result of a reused id its call.
 *
 * The results that come before the id is used again answer the latest unanswered calls, in order. Any left over
 * are duplicates, and go to the latest call. Results before the first call go to the first.
 */
export function pairByOccurrence<T extends Occurrence>(uses: readonly T[]): Map<T, T> {
  const owners = new Map<T, T>();
  const unanswered: T[] = [];
  let latest: T | undefined;
  let run: T[] = [];
  const settle = () => {
    if (!latest) return;
    const calls = unanswered.splice(Math.max(0, unanswered.length - run.length));
    run.forEach((result, index) => owners.set(result, calls[index] ?? latest!));
    run = [];
  };
  for (const use of uses) {
    if (!use.isCall) {
      run.push(use);
      continue;
    }
    settle();
    unanswered.push((latest = use));
  }
  settle();
  return owners;
}
