// A draft of a line of JSON is the line read as Latin-1, with its long strings cut out. Its structure and its short
// ASCII strings are right. Every other string holds a character outside ASCII, and is wrong. Tool output is most of a
// transcript, so a reader that needs none of it saves much of its time with drafts.

/** Whether a reader can do with this draft. */
export type TakesDraft = (draft: unknown) => boolean;

/** A string of this many bytes is never cut, and one of twice as many always is. */
const SHORT = 300;

/**
 * The text of a line's draft. If what is cut out was no string, as with a long list of numbers, it does not parse.
 *
 * @param words - The memory that holds the block, as {@link wordsOf} gives it.
 */
export function draftOf(block: Buffer, words: Int32Array, start: number, end: number): string {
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

/** The memory that holds a block, four bytes at a time. */
export function wordsOf({ buffer }: Buffer): Int32Array {
  return new Int32Array(buffer, 0, buffer.byteLength >> 2);
}

/** The next quote that is not escaped, or -1. */
function nextQuote(block: Buffer, words: Int32Array, from: number, end: number): number {
  const offset = block.byteOffset | 0;
  const last = Math.min(words.length, (offset + end + 3) >> 2);
  for (let word = (offset + from) >> 2; word < last; word++) {
    // The usual test for a zero byte in a word, after each quote is made one.
    const bits = words[word]! ^ 0x22222222;
    if ((((bits - 0x01010101) | 0) & ~bits & ~0x7f7f7f7f) === 0) continue;
    for (let at = (word << 2) - offset, stop = at + 4; at < stop; at++)
      if (block[at] === 0x22 && at >= from && at < end && !isEscaped(block, at)) return at;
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
