// Controls, line separators and the marks that reverse the direction of text.
// Unicode properties take long to look up, so the pattern is made only when it is needed.
const unprintable = () => /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;
const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\t": "\\t" };

const escaped = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** One line that is safe for a terminal or an XML file: control characters are shown as escapes. */
export function printable(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text.replace(unprintable(), (char) => SHORT_ESCAPES[char] ?? escaped(char));
}

/** Like {@link printable}, but line breaks stay. */
export function printableLines(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

/** JSON text with nothing in it that a terminal or a line reader would act on. It stands for the same value. */
export function printableJson(json: string): string {
  return json.replace(unprintable(), escaped);
}

/** At most `width` code units, never half a surrogate pair. */
export function shorten(text: string, width: number): string {
  if (text.length <= width) return text;
  const start = text.slice(0, width - 1).replace(/[\ud800-\udbff]$/, "");
  // A slice would keep the whole original alive in V8; `join` makes a copy, and far sooner than a clone does.
  return [start.toWellFormed(), "…"].join("");
}

/** `1 call`, `2 calls`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
