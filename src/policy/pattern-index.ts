import { obtain } from "../json/record";

/** How many characters a key has at most. */
const KEY_LENGTH = 8;
/** A pattern's possible keys overlap by half, so that a short word which sets it apart is whole in one of them. */
const KEY_STEP = KEY_LENGTH / 2;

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
    obtain(filed, rarest, () => []).push(item);
  }
  const lengths = new Set([...filed.keys()].map((key) => key.length));

  return function* (text) {
    const lowered = text.toLowerCase();
    const seen = new Set<Item[]>();
    for (const length of lengths) {
      for (let start = 0; start + length <= lowered.length; start++) {
        const found = filed.get(lowered.slice(start, start + length));
        if (!found || seen.has(found)) continue;
        seen.add(found);
        yield* found;
      }
    }
  };
}

function keysOf(pattern: string): string[] {
  const keys: string[] = [];
  // The space or colon before a `*` is left out, because `git *` matches a bare `git`.
  for (const literal of pattern.toLowerCase().split(/[ :]?\*/)) {
    for (let start = 0; start + KEY_LENGTH < literal.length; start += KEY_STEP)
      keys.push(literal.slice(start, start + KEY_LENGTH));
    if (literal !== "") keys.push(literal.slice(-KEY_LENGTH));
  }
  return keys;
}
