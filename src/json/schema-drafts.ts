import { isRecord, listOf, type JsonObject } from "./record";

const HOLD_SCHEMAS = new Set([
  ...["items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"],
  ...["additionalProperties", "unevaluatedProperties", "propertyNames"],
  ...["allOf", "anyOf", "oneOf", "not", "if", "then", "else"],
]);
const HOLD_NAMED_SCHEMAS = new Set([
  ...["properties", "patternProperties", "dependencies", "dependentSchemas"],
  ...["definitions", "$defs"],
]);
const BOUNDS = { exclusiveMinimum: "minimum", exclusiveMaximum: "maximum" };

/** One level of a schema, with the keywords of draft 4 and of OpenAPI as later drafts spell them. */
export function withCurrentKeywords(schema: JsonObject): JsonObject {
  const { id, nullable, ...current } = schema;
  for (const [exclusive, inclusive] of Object.entries(BOUNDS)) {
    if (typeof current[exclusive] !== "boolean") continue;
    if (current[exclusive] && inclusive in current) {
      current[exclusive] = current[inclusive];
      delete current[inclusive];
    } else delete current[exclusive];
  }
  if (typeof current.required === "boolean") delete current.required;
  if (nullable !== true) return current;
  if (current.type !== undefined) return { ...current, type: [...new Set([...listOf(current.type), "null"])] };
  // Definitions stay where references look for them.
  const { $defs, definitions, ...demands } = current;
  return { anyOf: [demands, { type: "null" }], ...($defs ? { $defs } : {}), ...(definitions ? { definitions } : {}) };
}

/** A copy of a schema in which every level has been changed, the innermost first. */
export function mapLevels(schema: unknown, change: (level: JsonObject) => JsonObject): unknown {
  if (Array.isArray(schema)) return schema.map((item) => mapLevels(item, change));
  if (!isRecord(schema)) return schema;
  const entries = Object.entries(schema).map(([keyword, value]) => {
    if (HOLD_SCHEMAS.has(keyword)) return [keyword, mapLevels(value, change)];
    if (!HOLD_NAMED_SCHEMAS.has(keyword) || !isRecord(value)) return [keyword, value];
    const named = Object.entries(value).map(([name, inner]) => [name, mapLevels(inner, change)]);
    return [keyword, Object.fromEntries(named)];
  });
  return change(Object.fromEntries(entries) as JsonObject);
}

/** A schema's `pattern`. Real ones have escapes that Unicode mode refuses, such as `\:`, or Python's named groups. */
export function compilePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern, "u");
  } catch {
    const source = pattern
      .replaceAll("(?P<", "(?<")
      .replace(/^\\A/, "^")
      .replace(/\\[Zz]$/, "$");
    return source.startsWith("(?i)") ? new RegExp(source.slice("(?i)".length), "i") : new RegExp(source);
  }
}
