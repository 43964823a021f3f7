/** Data can have any number of keys, of any length, so these bound what is kept. */
const MOST_WORDS = 1000;
const LONGEST_WORD = 100;

/** Remembers what a function says of each word. A history repeats the same few keys and types in every entry. */
export function memoizeByWord<const T extends string | boolean>(judge: (word: string) => T): (word: string) => T {
  const answers = new Map<string, T>();
  return (word) => {
    const known = answers.get(word);
    if (known !== undefined) return known;
    const answer = judge(word);
    if (answers.size === MOST_WORDS) answers.clear();
    if (word.length <= LONGEST_WORD) answers.set(word, answer);
    return answer;
  };
}
