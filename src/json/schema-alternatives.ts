import { valueAt } from "./pointer";
import { isRecord, listOf, own, type JsonObject } from "./record";
import { mapLevels, withCurrentKeywords } from "./schema-drafts";

/** An `allOf` of unions multiplies their alternatives, so only this many are kept. */
const MAX_ALTERNATIVES = 256;

/**
 * The shapes that a schema allows, each with no `$ref`, `allOf`, `anyOf` or `oneOf` at its top level.
 *
 * @param root - The document that references point into.
 */
export function alternativesOf(schema: unknown, root: unknown, within: readonly unknown[] = []): JsonObject[] {
  if (schema === false || within.includes(schema)) return [];
  if (!isRecord(schema)) return [{}];
  const { $ref, allOf, anyOf, oneOf, ...rest } = withCurrentKeywords(schema);
  // zod writes "never" and "undefined" as `{"not": {}}`.
  if (isRecord(rest.not) && Object.keys(rest.not).length === 0) return [];
  const expand = (part: unknown) => alternativesOf(part, root, [...within, schema]);
  const demands = [
    ...(typeof $ref === "string" ? [expand(referredTo($ref, root))] : []),
    ...listOf(allOf).map(expand),
    ...[anyOf, oneOf].filter(Array.isArray).map((options) => options.flatMap(expand)),
  ];
  return demands.reduce(
    (shapes, options) =>
      shapes.flatMap((shape) => options.map((option) => merge(shape, option))).slice(0, MAX_ALTERNATIVES),
    [rest],
  );
}

/** The properties that any of the shapes lists. One that several list may be as any of them says. */
export function propertiesOf(shapes: readonly JsonObject[]): JsonObject | undefined {
  const lists = shapes.map(({ properties }) => properties).filter(isRecord);
  if (lists.length <= 1) return lists[0];
  const names = new Set(lists.flatMap(Object.keys));
  const optionsFor = (name: string) => lists.map((list) => own(list, name) ?? false);
  return Object.fromEntries([...names].map((name) => [name, { anyOf: optionsFor(name) }]));
}

/** The properties that all of the shapes require. */
export function requiredBy(shapes: readonly JsonObject[]): string[] {
  const lists = shapes.map(({ required }) => listOf(required as string[] | undefined));
  return [...new Set(lists.flat())].filter((name) => lists.every((list) => list.includes(name)));
}

function referredTo(reference: string, root: unknown): unknown {
  const [document, fragment = ""] = reference.split("#") as [string, string?];
  const isPointer = fragment === "" || fragment.startsWith("/");
  const named = (isIt: (level: JsonObject) => boolean) => {
    let found: unknown;
    mapLevels(root, (level) => {
      if (isIt(level)) found = level;
      return level;
    });
    return found;
  };
  if (!isPointer) return named(({ $anchor, $id }) => $anchor === fragment || $id === reference);
  const start = document === "" ? root : named(({ $id }) => $id === document);
  try {
    return valueAt(start, decodeURIComponent(fragment));
  } catch {
    // A malformed escape names nothing. Compiling the schema reports it.
    return undefined;
  }
}

function merge(base: JsonObject, part: JsonObject): JsonObject {
  const merged = { ...base, ...part };
  const [first, second] = [base.properties, part.properties];
  if (isRecord(first) && isRecord(second)) {
    const shared = Object.keys(first).filter((name) => Object.hasOwn(second, name));
    const both = shared.map((name) => [name, { allOf: [first[name], second[name]] }]);
    merged.properties = { ...first, ...second, ...Object.fromEntries(both) };
  }
  if (base.required && part.required) merged.required = [base.required, part.required].flat();
  return merged;
}
