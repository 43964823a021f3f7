import type { JsonObject } from "./record";

/** The schema of an object that has these fields, and perhaps more. */
export function withFields(fields: JsonObject): JsonObject {
  const properties = Object.entries(fields).map(([name, value]) => [name, { const: value }]);
  return { type: "object", required: Object.keys(fields), properties: Object.fromEntries(properties) };
}

/** The schema of a list of just such objects, in this order. */
export function listWithFields(items: readonly JsonObject[]): JsonObject {
  return { type: "array", minItems: items.length, maxItems: items.length, prefixItems: items.map(withFields) };
}
