import { pointerTo } from "./pointer";
import { isRecord, own } from "./record";

/** A place where two JSON values part. */
export interface Difference {
  pointer: string;
  expected: unknown;
  actual: unknown;
}

/** The first place where two JSON values differ. The order of keys does not count. */
export function firstDifference(expected: unknown, actual: unknown, pointer = ""): Difference | undefined {
  if (expected === actual || Object.is(expected, actual)) return undefined;
  if (expected instanceof Number && actual instanceof Number && String(expected) === String(actual)) return undefined;
  const alike = (Array.isArray(expected) && Array.isArray(actual)) || (isRecord(expected) && isRecord(actual));
  if (!alike) return { pointer, expected, actual };
  for (const key of new Set([...Object.keys(expected), ...Object.keys(actual)])) {
    const found = firstDifference(own(expected, key), own(actual, key));
    if (found) return { ...found, pointer: pointerTo(pointer, key) + found.pointer };
  }
  return undefined;
}

/** Whether two JSON values are equal. */
export function sameJson(a: unknown, b: unknown): boolean {
  return firstDifference(a, b) === undefined;
}
