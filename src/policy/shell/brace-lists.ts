const MAX_WORDS = 256;
const INNERMOST_LIST = /\{([^{}]*,[^{}]*|\d+\.\.\d+)\}/;

/** The words that `a{1,2}` and `a{1..3}` stand for. Undefined if there are too many, or the braces are of another form. */
export function expandBraces(word: string): string[] | undefined {
  const done = new Set<string>();
  const pending = [word];
  for (let steps = 0; pending.length > 0; steps++) {
    const text = pending.pop()!;
    const list = INNERMOST_LIST.exec(text);
    if (!list) {
      if (/\{.*\.\..*\}/.test(text)) return undefined;
      done.add(text);
      continue;
    }
    const items = itemsOf(list[1]!);
    if (!items || steps + pending.length + items.length > 2 * MAX_WORDS) return undefined;
    const [before, after] = [text.slice(0, list.index), text.slice(list.index + list[0].length)];
    pending.push(...items.map((item) => before + item + after).reverse());
  }
  return [...done];
}

function itemsOf(list: string): string[] | undefined {
  if (list.includes(",")) return list.split(",");
  const [first, last] = list.split("..").map(Number) as [number, number];
  // A leading zero pads the numbers, which is not followed here.
  if (last < first || last - first > MAX_WORDS || /\b0\d/.test(list)) return undefined;
  return Array.from({ length: last - first + 1 }, (_, index) => String(first + index));
}
