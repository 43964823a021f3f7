import { isRecord, listOf, type JsonObject } from "../../../json/record";
import { alternativesOf } from "../../../json/schema-alternatives";

/** Stands for any free text in a shape. */
export const TEXT = "\0text";

/** Below this depth an object is empty, so that a recursive schema ends. */
const MAX_DEPTH = 4;
const A_TIME = /time|wait/i;

/**
 * Arguments that a schema allows, with {@link TEXT} for each free text: only the required ones, then each other value
 * and each optional argument on its own, then all arguments with each value of a required choice.
 */
export function shapesOf(schema: unknown): JsonObject[] {
  const shapes = alternativesOf(schema, schema).flatMap((shape) => objectsOf(shape, schema, 0));
  return [...new Map(shapes.map((shape) => [JSON.stringify(shape), shape])).values()];
}

function objectsOf(shape: JsonObject, root: unknown, depth: number): JsonObject[] {
  if (depth > MAX_DEPTH) return [{}];
  const required = listOf(shape.required);
  const parts = Object.entries(isRecord(shape.properties) ? shape.properties : {})
    .map(([name, part]) => ({ name, values: valuesOf(name, part, root, depth + 1) }))
    .filter(({ values }) => values.length > 0);
  const needed = parts.filter(({ name }) => required.includes(name));
  const varied = (kept: typeof parts, changed: typeof parts) => {
    const first = Object.fromEntries(kept.map(({ name, values }) => [name, values[0]]));
    return [first, ...changed.flatMap(({ name, values }) => values.map((value) => ({ ...first, [name]: value })))];
  };
  return [...varied(needed, parts), ...varied(parts, needed)];
}

function valuesOf(name: string, schema: unknown, root: unknown, depth: number): unknown[] {
  return alternativesOf(schema, root).flatMap((shape): unknown[] => {
    if ("const" in shape) return [shape.const];
    if (Array.isArray(shape.enum)) return shape.enum;
    return listOf(shape.type ?? impliedType(shape)).flatMap((type): unknown[] => {
      if (type === "string") return [TEXT];
      if (type === "boolean") return [false, true];
      if (type === "number" || type === "integer") return [numberFor(name, shape)];
      if (type === "object") return objectsOf(shape, root, depth);
      if (type !== "array" || depth > MAX_DEPTH) return [];
      const items = valuesOf(name, shape.items, root, depth + 1);
      // A way back may see only the first item of a list.
      return [...items.map((item) => [item]), ...items.slice(0, 1).map((item) => [item, item])];
    });
  });
}

function impliedType(shape: JsonObject): string {
  if (shape.properties) return "object";
  return shape.items ? "array" : "string";
}

/** A line's number or a count must be small to hit the file, and a time must be long enough for a command. */
function numberFor(name: string, { minimum, maximum }: JsonObject): number {
  const wanted = A_TIME.test(name) ? 5000 : 2;
  return Math.min(Math.max(wanted, Number(minimum ?? -Infinity)), Number(maximum ?? Infinity));
}
