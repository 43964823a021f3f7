import { distance } from "fastest-levenshtein";

/** A sentence that offers the nearest known word, or lists them all. */
export function suggest(word: string, known: readonly string[]): string {
  const gap = (other: string) => distance(word.slice(0, 100).toLowerCase(), other.toLowerCase());
  const [nearest] = known.toSorted((a, b) => gap(a) - gap(b));
  if (nearest === undefined) return "There are none.";
  if (gap(nearest) <= Math.min(2, word.length / 2)) return `Did you mean "${nearest}"?`;
  return `Use one of: ${known.join(", ")}.`;
}
