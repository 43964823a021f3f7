import fc from "fast-check";
import { valueAt } from "../../json/pointer";
import { isRecord, listOf, type JsonObject } from "../../json/record";

/** `plain` values are distinct words and whole numbers above 1; `any` adds the awkward ones. */
export type Style = "plain" | "any";

const MAX_DEPTH = 5;
const word = fc.integer({ min: 1000, max: 99_999 }).map((number) => `w${number}`);
const awkward = fc.constantFrom(
  "",
  "/repo/src/a.ts",
  "src/*.ts",
  "a b",
  "-rf",
  'it\'s "$x"',
  "a\nb",
  "é🌱",
  "https://a.example/x",
  "../up",
);

/**
 * Values that a schema describes, with no property that it does not list. It knows the keywords that tool schemas
 * use; a value that breaks another is found by validation, and not used.
 */
export function fromSchema(schema: unknown, style: Style, root: unknown = schema, depth = 0): fc.Arbitrary<unknown> {
  const inner = (part: unknown) => fromSchema(part, style, root, depth + 1);
  if (!isRecord(schema) || depth > 4 * MAX_DEPTH) return word;
  const { $ref, anyOf, oneOf, allOf, ...rest } = schema;
  if (typeof $ref === "string") return inner(valueAt(root, $ref.slice(1)));
  if (Array.isArray(allOf)) return inner(allOf.reduce(merge, { ...rest, anyOf, oneOf }));
  const options = anyOf ?? oneOf;
  if (Array.isArray(options) && options.length > 0)
    return fc.oneof(...options.map((option) => inner(merge(rest, option))));
  if ("const" in schema) return fc.constant(schema.const);
  if (Array.isArray(schema.enum) && schema.enum.length > 0) return fc.constantFrom(...schema.enum);

  const ofType = (type: unknown): fc.Arbitrary<unknown> => {
    switch (type) {
      case "object": {
        const required = listOf(schema.required as string[] | undefined);
        const listed = Object.entries(isRecord(schema.properties) ? schema.properties : {}).filter(
          ([, part]) => part !== false,
        );
        const kept = new Map([
          ...required.map((name) => [name, true] as const),
          ...listed.filter(([name]) => depth < MAX_DEPTH || required.includes(name)),
        ]);
        return fc.record(Object.fromEntries([...kept].map(([name, part]) => [name, inner(part)])), {
          requiredKeys: [...required],
        });
      }
      case "array": {
        const minLength = Number(schema.minItems ?? 0);
        if (depth >= MAX_DEPTH && minLength === 0) return fc.constant([]);
        return fc.array(inner(schema.items), {
          minLength,
          maxLength: Math.min(Number(schema.maxItems ?? Infinity), minLength + 3),
        });
      }
      case "integer":
      case "number":
        return numbers(schema, type === "integer" ? "plain" : style, style);
      case "boolean":
        return fc.boolean();
      case "null":
        return fc.constant(null);
      default:
        return strings(schema, style);
    }
  };
  return fc.oneof(...listOf(schema.type ?? (schema.properties ? "object" : "string")).map(ofType));
}

function merge(base: JsonObject, part: unknown): JsonObject {
  if (!isRecord(part)) return base;
  const merged = { ...base, ...part };
  if (base.properties && part.properties) merged.properties = { ...base.properties, ...part.properties };
  if (base.required && part.required) merged.required = [base.required, part.required].flat();
  return merged;
}

function numbers(schema: JsonObject, fractions: Style, style: Style): fc.Arbitrary<number> {
  const bound = (keyword: string, none: number) => (typeof schema[keyword] === "number" ? schema[keyword] : none);
  const min = Math.max(Math.ceil(bound("minimum", -Infinity)), Math.floor(bound("exclusiveMinimum", -Infinity)) + 1);
  const max = Math.min(Math.floor(bound("maximum", Infinity)), Math.ceil(bound("exclusiveMaximum", Infinity)) - 1);
  if (min > max)
    return fc.constant(
      (bound("minimum", bound("exclusiveMinimum", 0)) + bound("maximum", bound("exclusiveMaximum", 0))) / 2,
    );
  const step = bound("multipleOf", 1);
  const within = (value: number) => Math.min(Math.max(value * step, min), max);
  const usual = fc.oneof(
    fc.integer({ min: 2, max: 500 }),
    fc.integer({ min: 2, max: 500 }).map((count) => count * 1000),
  );
  if (style === "plain") return usual.map(within);
  return fc.oneof(usual, fc.constantFrom(0, 1, -1, 1500, ...(fractions === "any" ? [0.5, 1.1] : []))).map(within);
}

function strings(schema: JsonObject, style: Style): fc.Arbitrary<string> {
  if (typeof schema.pattern === "string") {
    try {
      return fc.stringMatching(new RegExp(schema.pattern));
    } catch {
      // fast-check can't generate from every pattern; validation then finds out whether a word will do.
    }
  }
  if (schema.format === "uri") return word.map((name) => `https://${name}.example/`);
  const fit = (text: string) =>
    [...text.padEnd(Number(schema.minLength ?? 0), "x")].slice(0, Number(schema.maxLength ?? Infinity)).join("");
  return (style === "plain" ? word : fc.oneof(word, awkward)).map(fit);
}
