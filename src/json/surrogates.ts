import { isRecord, type JsonObject } from "./record";

/** The path, such as `.content[0].text`, of the first string or key with half a surrogate pair in it. */
export function findLoneSurrogate(value: unknown): string | undefined {
  if (typeof value === "string") return value.isWellFormed() ? undefined : "";
  if (typeof value !== "object" || value === null) return undefined;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const inner = findLoneSurrogate(value[index]);
      if (inner !== undefined) return `[${index}]${inner}`;
    }
    return undefined;
  }
  for (const key in value) {
    const inner = key.isWellFormed() ? findLoneSurrogate((value as JsonObject)[key]) : "";
    if (inner !== undefined) return `.${key}${inner}`;
  }
  return undefined;
}

/** A copy in which each lone surrogate is U+FFFD. */
export function wellFormed<T>(value: T): T {
  if (typeof value === "string") return value.toWellFormed() as T;
  if (Array.isArray(value)) return value.map(wellFormed) as T;
  return isRecord(value) ? (Object.fromEntries(Object.entries(value).map(wellFormed)) as T) : value;
}
