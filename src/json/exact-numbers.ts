import { randomUUID } from "node:crypto";

// A tool's input may hold an id such as 12345678901234567891, which a double can't. Such a number travels from
// `parseExactly` to `stringifyExactly` as a marked string.
const MARK = `number-${randomUUID()}:`;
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
