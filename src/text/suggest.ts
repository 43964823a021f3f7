import { distance } from "fastest-levenshtein";

/** The known word that this one is likely a misspelling of, if there is one. */
export function nearestWord(word: string, known: readonly string[]): string | undefined {
  const gap = (other: string) => distance(word.slice(0, 100).toLowerCase(), other.toLowerCase());
  const [nearest] = known.toSorted((a, b) => gap(a) - gap(b));
  return nearest !== undefined && gap(nearest) <= Math.min(2, word.length / 2) ? nearest : undefined;
}

/** A sentence that offers the nearest known word, or lists them all. */
export function suggest(word: string, known: readonly string[]): string {
  if (known.length === 0) return "There are none.";
  const nearest = nearestWord(word, known);
  return nearest === undefined ? `Use one of: ${known.join(", ")}.` : `Did you mean "${nearest}"?`;
}
