/** How many characters a key has at most. Four tell thousands of patterns apart, and a text has few such pieces. */
const KEY_LENGTH = 4;

/**
 * Finds the items that have a pattern which could match a text, without trying them all. What stands between a pattern's
 * `*`s must be in any text that it matches, so each pattern is filed under the rarest short piece of that.
 * Case is ignored, and the caller still has to try each item that it gets.
 */
export function indexByPatterns<Item>(
  items: readonly Item[],
  patternsOf: (item: Item) => readonly string[],
): (text: string) => Iterable<Item> {
  const entries = items.flatMap((item) => patternsOf(item).map((pattern) => ({ item, keys: keysOf(pattern) })));
  const counts = new Map<string, number>();
  for (const { keys } of entries) for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);

  const filed = new Map<string, Item[]>();
  for (const { item, keys } of entries) {
    const rarest = keys.reduce((best, key) => (counts.get(key)! < counts.get(best)! ? key : best), keys[0] ?? "");
    if (!filed.has(rarest)) filed.set(rarest, []);
    filed.get(rarest)!.push(item);
  }
  const lengths = new Set([...filed.keys()].map((key) => key.length));

  return function* (text) {
    for (const length of lengths)
      for (const piece of new Set(piecesOf(text.toLowerCase(), length))) yield* filed.get(piece) ?? [];
  };
}

/** The space or colon before a `*` is left out, because `git *` matches a bare `git`. */
function keysOf(pattern: string): string[] {
  return pattern
    .toLowerCase()
    .split(/[ :]?\*/)
    .filter((literal) => literal !== "")
    .flatMap((literal) => piecesOf(literal, Math.min(KEY_LENGTH, literal.length)));
}

function piecesOf(text: string, length: number): string[] {
  const pieces: string[] = [];
  for (let start = 0; start + length <= text.length; start++) pieces.push(text.slice(start, start + length));
  return pieces;
}
