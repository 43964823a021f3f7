import { isRecord, type JsonObject } from "../json/record";

/** The most characters of one string that a timeline keeps. */
const MAX_TEXT = 20_000;

/** The start and the end of a text, `room` characters together, with `gap` between them. Surrogate pairs stay whole. */
export function startAndEnd(text: string, room: number, gap: string): string {
  const half = Math.floor(room / 2);
  const start = text.slice(0, room - half).replace(/[\ud800-\udbff]$/, "");
  const end = text.slice(text.length - half).replace(/^[\udc00-\udfff]/, "");
  return start + gap + end;
}

/** Cuts a long text in the middle, since a failure is told at the end. */
export function cutText(text: string): string {
  if (text.length <= MAX_TEXT) return text;
  // The gap fits in what is held back, so a text that has been cut is never cut again.
  const room = MAX_TEXT - 100;
  // A slice would keep the whole original alive in V8; a clone does not.
  return structuredClone(startAndEnd(text, room, `\n… ${text.length - room} characters left out …\n`));
}

/** Whether a text, or a part of it, has lost its middle. */
export function isCut(text: string): boolean {
  return /(\n|\\n)… \d+ characters left out …/.test(text);
}

/** Cuts each long string of an object, in place. */
export function cutStrings<T extends JsonObject>(object: T): T {
  for (const [key, value] of Object.entries(object)) {
    if (typeof value === "string") (object as JsonObject)[key] = cutText(value);
    else if (isRecord(value) || Array.isArray(value)) cutStrings(value as JsonObject);
  }
  return object;
}
