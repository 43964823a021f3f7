import { asDouble } from "../json/exact-numbers";
import { isRecord, listOf, memoized, own, type JsonObject } from "../json/record";
import { alternativesOf, propertiesOf, requiredBy } from "../json/schema-alternatives";

/** The document that each parameter came from, where the references of its own items and properties point. */
const roots = new WeakMap<JsonObject, unknown>();
const parametersOfObject = memoized((schema: JsonObject) => readParameters(schema, roots.get(schema) ?? schema));

/**
 * The parameters that a tool's schema lists, or undefined if there is no such list. Each has its references followed
 * and its alternatives joined, so that `type`, `enum`, `items` and the bounds can be read from it directly.
 */
export function parametersOf(schema: unknown): JsonObject | undefined {
  return isRecord(schema) ? parametersOfObject(schema) : undefined;
}

function readParameters(schema: JsonObject, root: unknown): JsonObject | undefined {
  const shapes = alternativesOf(schema, root);
  const properties = propertiesOf(shapes);
  if (!properties) return undefined;
  const required = requiredBy(shapes);
  const parameters = Object.entries(properties).map(([name, written]) => {
    const parameter = joined(written, root);
    if (isRecord(parameter.items)) parameter.items = joined(parameter.items, root);
    // pydantic writes an optional argument as an `anyOf` with null, and there null says only that it was left out.
    const others = listOf(parameter.type).filter((type) => type !== "null");
    const isNullAbsent =
      own(written, "anyOf") !== undefined && !required.includes(name) && (parameter.default ?? null) === null;
    if (isNullAbsent && others.length > 0) parameter.type = oneOrSeveral(others);
    return [name, parameter];
  });
  return Object.fromEntries(parameters) as JsonObject;
}

/** One schema that allows all that the alternatives do. */
function joined(schema: unknown, root: unknown): JsonObject {
  const shapes = alternativesOf(schema, root);
  const real = shapes.filter(({ type }) => type !== "null");
  const parameter: JsonObject = real.length === 1 ? { ...real[0] } : sharedBy(real);
  const types = shapes.map((shape) => shape.type ?? valuesOf(shape)?.map(jsonTypeOf));
  if (types.length > 0 && !types.includes(undefined)) parameter.type = oneOrSeveral([...new Set(types.flat())]);
  const values = real.map(valuesOf);
  if (values.length > 0 && !values.includes(undefined)) parameter.enum = values.flat();
  roots.set(parameter, root);
  return parameter;
}

/** What can be said of several alternatives: the keywords of a type hold where only one alternative has that type. */
function sharedBy(shapes: readonly JsonObject[]): JsonObject {
  const only = (...types: string[]) => {
    const matching = shapes.filter(({ type }) => listOf(type ?? types).some((one) => types.includes(one as string)));
    return matching.length === 1 ? matching[0] : undefined;
  };
  const {
    type,
    enum: values,
    const: value,
    ...keywords
  } = { ...only("array"), ...only("number", "integer") } as JsonObject;
  return { ...keywords, default: shapes[0]?.default, properties: propertiesOf(shapes), required: requiredBy(shapes) };
}

function valuesOf(shape: JsonObject): unknown[] | undefined {
  if ("const" in shape) return [shape.const];
  return Array.isArray(shape.enum) ? shape.enum : undefined;
}

function oneOrSeveral(types: unknown[]): unknown {
  return types.length === 1 ? types[0] : types;
}

/**
 * Reads a value as its parameter's type. Models send `"5000"` and `"true"`, and hosts coerce them, so a rule that
 * missed them would be wrong in silence. Gives undefined if the value can't be of that type.
 */
export function readAs(parameter: unknown, value: unknown): unknown {
  const read = readAsType(parameter, value);
  const plain = asDouble(read);
  const options = own(parameter, "enum");
  return Array.isArray(options) && typeof plain !== "object" && !options.includes(plain) ? undefined : read;
}

function readAsType(parameter: unknown, value: unknown): unknown {
  const types = listOf(own(parameter, "type")).map((type) => (type === "integer" ? "number" : type));
  if (types.length === 0 || types.includes(jsonTypeOf(value))) return value;
  if (typeof value !== "string") return undefined;
  if (types.includes("number") && /^-?\d{1,15}(\.\d+)?$/.test(value)) return Number(value);
  if (types.includes("boolean") && (value === "true" || value === "false")) return value === "true";
  return undefined;
}

function jsonTypeOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof asDouble(value);
}

/** What a parameter takes, in words. */
export function typeNameOf(parameter: unknown): string {
  return listOf(own(parameter, "enum") ?? own(parameter, "type")).join(" or ");
}

/** Rounds up where the parameter wants an integer: a limit that is rounded down can become 0, which means "none". */
export function roundFor(parameter: unknown, value: number): number {
  const types = listOf(own(parameter, "type"));
  // Adding 0 turns the -0 that Math.ceil gives for a small negative number into 0.
  return types.includes("integer") && !types.includes("number") ? Math.ceil(value) + 0 : value;
}

/** The nearest number within the parameter's bounds. */
export function clampFor(parameter: unknown, value: number): number {
  const bound = (keyword: string, none: number) => Number(own(parameter, keyword) ?? none);
  const clamped = Math.min(Math.max(value, bound("minimum", -Number.MAX_VALUE)), bound("maximum", Number.MAX_VALUE));
  if (clamped <= bound("exclusiveMinimum", -Infinity)) return bound("exclusiveMinimum", 0) + 1;
  return clamped >= bound("exclusiveMaximum", Infinity) ? bound("exclusiveMaximum", 0) - 1 : clamped;
}
