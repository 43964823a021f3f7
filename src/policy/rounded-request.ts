import { asDouble, copyJson, ExactNumber, holdsExactNumber } from "../json/exact-numbers";
import { isRecord, own, type JsonObject } from "../json/record";
import type { ToolRequest } from "./control-policy";

/** A policy gets plain numbers: a schema's `maximum`, or a test of `typeof`, would pass over an ExactNumber. */
export function roundedRequest(request: ToolRequest): ToolRequest {
  if (!holdsExactNumber(request?.input)) return request;
  return { ...request, input: copyJson(request.input, asDouble) as JsonObject };
}

/** Gives the numbers that a policy's rewrite kept their digits back. It throws where it can't tell which they are. */
export function withDigitsOf(input: JsonObject, rewritten: JsonObject): JsonObject {
  if (!holdsExactNumber(input)) return rewritten;
  const large = new Map<unknown, ExactNumber[]>();
  copyJson(input, (leaf) => {
    if (!(leaf instanceof ExactNumber) || Math.abs(leaf.valueOf()) <= Number.MAX_SAFE_INTEGER) return;
    const alike = large.get(leaf.valueOf()) ?? [];
    if (alike.length < 2 && String(alike[0]) !== String(leaf)) large.set(leaf.valueOf(), [...alike, leaf]);
  });

  function restore(value: unknown, before: unknown): unknown {
    if (Array.isArray(value)) {
      const items = Array.isArray(before) && before.length === value.length ? before : [];
      return value.map((item, index) => restore(item, items[index]));
    }
    if (isRecord(value))
      return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, restore(field, own(before, key))]));
    if (Object.is(value, asDouble(before))) return before;
    // A large number that was moved is known by its value.
    const [moved, other] = large.get(value) ?? [];
    if (other) throw new Error(`its rewrite moved ${moved} or ${other}, which a JavaScript number can't tell apart`);
    return moved ?? value;
  }
  return restore(rewritten, input) as JsonObject;
}
