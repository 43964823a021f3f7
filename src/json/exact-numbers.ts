// A tool's input may hold an id such as 12345678901234567891, which a double can't. Such a number travels from
// `parseExactly` to `stringifyExactly` as a marked string. The mark is random, so that no user's text has it; an edge
// runtime refuses `crypto` while a module loads.
const MARK = `number-${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}:`;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const MAY_BE_INEXACT = /[:,[]\s*-?(\d[\d.]{15}|[\d.]+[eE][+-]?\d{3})/;

/** Parses JSON that is to be changed and written again. */
export function parseExactly(text: string): unknown {
  if (!MAY_BE_INEXACT.test(text)) return JSON.parse(text);
  const mark = (token: string) => (isInexact(token) ? `"${MARK}${token}"` : token);
  return JSON.parse(text.replace(STRING_OR_NUMBER, mark));
}

/** Writes what {@link parseExactly} has read. */
export function stringifyExactly(value: unknown): string {
  return JSON.stringify(value).replace(new RegExp(`\\\\*"${MARK}([^"\\\\]+)\\\\*"`, "g"), "$1");
}

/** JSON whose long numbers stay numbers for the code that reads them, and get their digits back when they are written. */
export interface WithDigits {
  value: unknown;
  /** Puts the digits back into the JSON text of whatever was made from the value. */
  restore(json: string): string;
}

/** Each number that a double can't hold gets a double near it, which stands for no other number of the text. */
export function parseKeepingDigits(text: string): WithDigits {
  const digitsOf = new Map<string, string>();
  function standIn(token: string): string {
    let near = Number(token);
    if (!isInexact(token) || !Number.isFinite(near) || near === 0) return token;
    const isTaken = (spelt: string) => text.includes(spelt) || (digitsOf.get(spelt) ?? token) !== token;
    while (isTaken(String(near)) || String(near).length < 15) near *= 1 + 4 * Number.EPSILON;
    digitsOf.set(String(near), token);
    return String(near);
  }
  const value: unknown = JSON.parse(MAY_BE_INEXACT.test(text) ? text.replace(STRING_OR_NUMBER, standIn) : text);
  const restore = (json: string) =>
    [...digitsOf].reduce((sofar, [near, digits]) => sofar.replaceAll(near, digits), json);
  return { value, restore };
}

function isInexact(token: string): boolean {
  return token[0] !== '"' && MAY_BE_INEXACT.test(`:${token}`) && String(Number(token)) !== token;
}
