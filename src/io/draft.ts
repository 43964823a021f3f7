// A draft of a line of JSON is the line read as Latin-1, with its long strings cut out. Its structure and its short
// ASCII strings are right. Every other string holds a character outside ASCII, and is wrong. Tool output is most of a
// transcript, so a reader that needs none of it saves much of its time with drafts.

/** Whether a reader can do with this draft. */
export type TakesDraft = (draft: unknown) => boolean;

/** A string of this many bytes is never cut. */
const SHORT = 300;

/**
 * The text of a line's draft. If what is cut out was no string, as with a long list of numbers, it does not parse.
 *
 * @param words - A view of the same bytes as `block`.
 */
export function draftOf(block: Buffer, words: DataView, start: number, end: number): string {
  let text = "";
  let copied = start;
  for (let probe = start + SHORT, close; (close = nextQuote(block, words, probe, end)) >= 0; probe = close + SHORT) {
    if (close - probe <= SHORT) continue;
    let open = probe;
    while (open >= copied && (block[open] !== 0x22 || isEscaped(block, open))) open--;
    if (open < copied) continue;
    text += block.toString("latin1", copied, open + 1) + "\xff";
    copied = close;
  }
  return text + block.toString("latin1", copied, end);
}

/** The next quote that is not escaped, or -1. It reads four bytes at a time, and so may miss one in the last three. */
function nextQuote(block: Buffer, words: DataView, from: number, end: number): number {
  for (let at = from; at + 4 <= end;) {
    const bits = words.getInt32(at) ^ 0x22222222;
    // The top bit of each byte that was a quote.
    const quotes = ~(((bits & 0x7f7f7f7f) + 0x7f7f7f7f) | bits | 0x7f7f7f7f);
    if (quotes === 0) {
      at += 4;
      continue;
    }
    at += Math.clz32(quotes) >> 3;
    if (!isEscaped(block, at)) return at;
    at++;
  }
  return -1;
}

function isEscaped(block: Buffer, at: number): boolean {
  let before = at - 1;
  while (block[before] === 0x5c) before--;
  return ((at - before) & 1) === 0;
}

/** Whether a value of a draft is sure to be right. */
export function isSure(value: unknown): boolean {
  return typeof value !== "string" || !/[^ -~]/.test(value);
}
