/** A quoted text, in which any space is meant, or else odd spaces. A line's indent is meant too. */
const QUOTED_OR_SPACES = /("[^"]*"|'[^']*'|\n\s*)|[^\S\n]{2,}|[^\S\n ]/g;
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]/g;
/** Most patterns have none of these, and need no closer look. */
const MAY_BE_ODD = /[^ -~]|^ | $| {2}|:/;

/** A pattern as it was likely meant: with one plain space between words, and none at its ends or around a final `:`. */
export function withPlainSpaces(pattern: string): string {
  if (!MAY_BE_ODD.test(pattern)) return pattern;
  return pattern
    .replace(INVISIBLE, "")
    .replace(QUOTED_OR_SPACES, (_, meant: string | undefined) => meant ?? " ")
    .trim()
    .replace(/ ?: ?\*$/, ":*");
}

/** A pattern in quotes, with each space that can't be told from a plain one, or seen at all, as its escape. */
export function withSpacesShown(pattern: string): string {
  const escaped = (space: string) => `\\u${space.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(pattern)
    .replace(INVISIBLE, escaped)
    .replace(/[^\S ]/g, escaped);
}
