import fc from "fast-check";
import { isRecord, listOf, own, type JsonObject } from "../../json/record";
import { alternativesOf } from "../../json/schema-alternatives";
import { strings, word } from "./schema-strings";

/** `plain` values are distinct words and whole numbers above 1; `any` adds the awkward ones. */
export type Style = "plain" | "any";

/** Below this depth a value has only what it must have, so that a recursive schema ends. */
const MAX_DEPTH = 5;

/** The keywords that show which type a schema without `type` means. */
const KEYWORDS_OF_TYPE = {
  object: ["properties", "additionalProperties", "patternProperties", "required"],
  array: ["items", "prefixItems"],
  number: ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
};

type Inner = (part: unknown) => fc.Arbitrary<unknown>;

/**
 * Values that a schema describes, with no argument that it does not list. It knows the keywords that tool schemas
 * use; a value that breaks another is found by validation, and not used.
 */
export function fromSchema(schema: unknown, style: Style, root: unknown = schema, depth = 0): fc.Arbitrary<unknown> {
  const shapes = alternativesOf(schema, root);
  if (shapes.length === 0 || depth > 4 * MAX_DEPTH) return word;
  const flat = shapes.filter((shape) => !typesOf(shape).some((type) => type === "object" || type === "array"));
  const chosen = depth >= MAX_DEPTH && flat.length > 0 ? flat : shapes;
  // A part is made when it is first needed: a recursive schema has too many to make them all.
  const inner: Inner = (part) => {
    let made: fc.Arbitrary<unknown> | undefined;
    return fc.constant(null).chain(() => {
      made ??= fromSchema(part, style, root, depth + 1);
      return made;
    });
  };
  return anyOf(chosen.map((shape) => fromShape(shape, style, inner, depth)));
}

function anyOf(options: fc.Arbitrary<unknown>[]): fc.Arbitrary<unknown> {
  return options.length === 1 ? options[0]! : fc.oneof(...options);
}

function typesOf(shape: JsonObject): readonly unknown[] {
  if (shape.type !== undefined) return listOf(shape.type);
  const implied = Object.entries(KEYWORDS_OF_TYPE).find(([, keywords]) => keywords.some((one) => one in shape));
  return [implied?.[0] ?? "string"];
}

function fromShape(shape: JsonObject, style: Style, inner: Inner, depth: number): fc.Arbitrary<unknown> {
  if ("const" in shape) return fc.constant(shape.const);
  if (Array.isArray(shape.enum) && shape.enum.length > 0) return fc.constantFrom(...shape.enum);
  const ofType = (type: unknown): fc.Arbitrary<unknown> => {
    switch (type) {
      case "object":
        return objects(shape, inner, depth);
      case "array":
        return arrays(shape, inner, depth);
      case "integer":
      case "number":
        return numbers(shape, type === "integer" ? "plain" : style, style);
      case "boolean":
        return fc.boolean();
      case "null":
        return fc.constant(null);
      default:
        return strings(shape, style === "any");
    }
  };
  return anyOf(typesOf(shape).map(ofType));
}

function objects(shape: JsonObject, inner: Inner, depth: number): fc.Arbitrary<unknown> {
  const listed = isRecord(shape.properties) ? shape.properties : {};
  const least = Number(shape.minProperties ?? 0);
  const allowed = Object.keys(listed).filter((name) => listed[name] !== false);
  const required = [...new Set(listOf(shape.required as string[] | undefined))];
  const names = [...new Set([...required, ...(depth < MAX_DEPTH ? allowed : [])])];
  const parts = names.map((name) => [name, inner(own(listed, name) ?? shape.additionalProperties)] as const);
  const known = fc.record(Object.fromEntries(parts), { requiredKeys: required });

  // A record lists no properties. At the top its keys would be unknown arguments, so it gets only those it must have.
  const [keyPattern, patterned] =
    Object.entries(isRecord(shape.patternProperties) ? shape.patternProperties : {})[0] ?? [];
  const values = patterned ?? shape.additionalProperties;
  if (allowed.length > 0 || values === false || (values === undefined && least === 0)) return known;
  const spare = depth > 0 && depth < MAX_DEPTH ? 2 : 0;
  const keys = inner(keyPattern === undefined ? shape.propertyNames : { pattern: keyPattern }).map(String);
  const maxKeys = Math.max(least, Math.min(Number(shape.maxProperties ?? Infinity), least + spare));
  const entries = fc.array(fc.tuple(keys, inner(values)), { minLength: least, maxLength: maxKeys });
  return fc.tuple(entries, known).map(([others, given]) => ({ ...Object.fromEntries(others), ...given }));
}

function arrays(shape: JsonObject, inner: Inner, depth: number): fc.Arbitrary<unknown> {
  const isOldTuple = Array.isArray(shape.items);
  const most = Number(shape.maxItems ?? Infinity);
  const first = [...listOf(isOldTuple ? shape.items : shape.prefixItems)].slice(0, most);
  const others = isOldTuple ? shape.additionalItems : shape.items;
  if (shape.contains !== undefined && first.length === 0) first.push({ allOf: [others ?? true, shape.contains] });
  const minLength = Math.max(Number(shape.minItems ?? 0) - first.length, 0);
  const isClosed = others === false || (others === undefined && first.length > 0) || depth >= MAX_DEPTH;
  const maxLength = Math.max(minLength, Math.min(most - first.length, isClosed ? 0 : minLength + 3));
  return fc.tuple(fc.tuple(...first.map(inner)), fc.array(inner(others), { minLength, maxLength })).map((parts) => {
    const items = parts.flat();
    return shape.uniqueItems ? [...new Map(items.map((item) => [JSON.stringify(item), item])).values()] : items;
  });
}

function numbers(schema: JsonObject, fractions: Style, style: Style): fc.Arbitrary<number> {
  const bound = (keyword: string, none: number) => (typeof schema[keyword] === "number" ? schema[keyword] : none);
  // The bounds are counted in steps, so that a value at a bound is a multiple too.
  const step = bound("multipleOf", 1);
  const steps = (keyword: string, none: number) => bound(keyword, none) / step;
  const min = Math.max(Math.ceil(steps("minimum", -Infinity)), Math.floor(steps("exclusiveMinimum", -Infinity)) + 1);
  const max = Math.min(Math.floor(steps("maximum", Infinity)), Math.ceil(steps("exclusiveMaximum", Infinity)) - 1);
  if (min > max) {
    const [low, high] = [
      bound("minimum", bound("exclusiveMinimum", 0)),
      bound("maximum", bound("exclusiveMaximum", 0)),
    ];
    return fc.constantFrom(0.5, 0.25, 0.75).map((part) => low + (high - low) * part);
  }
  const within = (value: number) => Math.min(Math.max(value, min), max) * step;
  const isNarrow = max - min < 500 || min > 500_000 || max < 2;
  const usual = fc.oneof(
    fc.integer({ min: 2, max: 500 }),
    fc.integer({ min: 2, max: 500 }).map((count) => count * 1000),
    // Where all of those lie beyond one bound, they would all become that bound.
    ...(isNarrow ? [fc.nat(3).map((count) => (Number.isFinite(min) ? min + count : max - count))] : []),
  );
  if (style === "plain") return usual.map(within);
  return fc.oneof(usual, fc.constantFrom(0, 1, -1, 1500, ...(fractions === "any" ? [0.5, 1.1] : []))).map(within);
}
