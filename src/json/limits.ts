/** The longest line, and the largest file that is one JSON document. Real lines with images reach about 30 MB. */
export const MAX_BYTES = 128 * 1024 * 1024;

/** The deepest nesting of arrays and objects. Real entries reach about 15. */
export const MAX_DEPTH = 500;

/** Each event is compared with the calls that share its id, so their number bounds the time that it takes. */
export const MOST_SHARING_AN_ID = 1000;

/** Says that a text is past {@link MAX_BYTES}. */
export const TOO_LARGE = `larger than the limit of ${MAX_BYTES / 1024 / 1024} MB`;

/** Says that a value is past {@link MAX_DEPTH}. */
export const TOO_DEEP = `nested deeper than the limit of ${MAX_DEPTH} levels`;

/** Whether a value is nested deeper than the limit. */
export function isTooDeep(value: unknown, allowed = MAX_DEPTH): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (allowed === 0) return true;
  if (Array.isArray(value)) return value.some((item) => isTooDeep(item, allowed - 1));
  for (const key in value) {
    const field = (value as Record<string, unknown>)[key];
    if (typeof field === "object" && isTooDeep(field, allowed - 1)) return true;
  }
  return false;
}
