import { isRecord, listOf, own, type JsonObject } from "../json/record";

/** The parameters that a tool's schema lists, or undefined if there is no such list. */
export function parametersOf(schema: unknown): JsonObject | undefined {
  const properties = own(schema, "properties");
  return isRecord(properties) ? properties : undefined;
}

/**
 * Reads a value as its parameter's type. Models send `"5000"` and `"true"`, and hosts coerce them, so a rule that
 * missed them would be wrong in silence. Gives undefined if the value can't be of that type.
 */
export function readAs(parameter: unknown, value: unknown): unknown {
  const options = own(parameter, "enum");
  if (Array.isArray(options) && typeof value !== "object" && !options.includes(value)) return undefined;
  const types = listOf(own(parameter, "type")).map((type) => (type === "integer" ? "number" : type));
  if (types.length === 0 || types.includes(jsonTypeOf(value))) return value;
  if (typeof value !== "string") return undefined;
  if (types.includes("number") && /^-?\d{1,15}(\.\d+)?$/.test(value)) return Number(value);
  if (types.includes("boolean") && (value === "true" || value === "false")) return value === "true";
  return undefined;
}

function jsonTypeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

/** What a parameter takes, in words. */
export function typeNameOf(parameter: unknown): string {
  return listOf(own(parameter, "enum") ?? own(parameter, "type")).join(" or ");
}

/** Rounds up where the parameter wants an integer: a limit that is rounded down can become 0, which means "none". */
export function roundFor(parameter: unknown, value: number): number {
  // Adding 0 turns the -0 that Math.ceil gives for a small negative number into 0.
  return own(parameter, "type") === "integer" ? Math.ceil(value) + 0 : value;
}

/** The nearest number within the parameter's bounds. */
export function clampFor(parameter: unknown, value: number): number {
  const bound = (keyword: string, none: number) => Number(own(parameter, keyword) ?? none);
  const clamped = Math.min(Math.max(value, bound("minimum", -Number.MAX_VALUE)), bound("maximum", Number.MAX_VALUE));
  if (clamped <= bound("exclusiveMinimum", -Infinity)) return bound("exclusiveMinimum", 0) + 1;
  return clamped >= bound("exclusiveMaximum", Infinity) ? bound("exclusiveMaximum", 0) - 1 : clamped;
}
