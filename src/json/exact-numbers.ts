// A tool's input may hold an id such as 12345678901234567891, which a double can't. Such a number travels from
// `parseExactly` to `stringifyExactly` as a marked string. The mark is random, so that no user's text has it; an edge
// runtime refuses `crypto` while a module loads.
const MARK = `number-${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}:`;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const MAY_BE_INEXACT = /[:,[]\s*-?(\d[\d.]{15}|[\d.]+[eE][+-]?\d{3})/;

/** Parses JSON that is to be changed and written again. */
export function parseExactly(text: string): unknown {
  if (!MAY_BE_INEXACT.test(text)) return JSON.parse(text);
  const mark = (token: string) =>
    token[0] === '"' || !MAY_BE_INEXACT.test(`:${token}`) || String(Number(token)) === token
      ? token
      : `"${MARK}${token}"`;
  return JSON.parse(text.replace(STRING_OR_NUMBER, mark));
}

/** Writes what {@link parseExactly} has read. */
export function stringifyExactly(value: unknown, indent?: string): string {
  return JSON.stringify(value, null, indent).replace(new RegExp(`\\\\*"${MARK}([^"\\\\]+)\\\\*"`, "g"), "$1");
}
