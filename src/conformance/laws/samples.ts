import fc from "fast-check";
import { isRecord, own, type JsonObject } from "../../json/record";
import type { Declared } from "../harness/protocol";
import { anyValue } from "./any-provider";

/** The keys that lead to a value inside another. */
export type Path = readonly (string | number)[];

/** One argument of each of a provider's examples of one operation. Only the provider knows how its host spells things. */
export function samplesOf({ examples = [] }: Declared, op: string, argument: string): JsonObject[] {
  return examples
    .filter((example) => example.op === op)
    .map(({ input }) => input[argument])
    .filter(isRecord);
}

/** What a path leads to, or undefined. */
export function follow(root: unknown, path: Path): unknown {
  return path.reduce((value: unknown, key) => own(value, String(key)), root);
}

/** A copy with another value at a path that is not empty. Undefined takes the value out, once the copy is JSON. */
export function withValue(root: JsonObject, path: Path, value: unknown): JsonObject {
  const copy = structuredClone(root);
  (follow(copy, path.slice(0, -1)) as JsonObject)[path.at(-1)!] = value;
  return copy;
}

/** The path of each value inside another. */
export function pathsIn(value: unknown): Path[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((path) => [key, ...path])]);
}

/** The samples with one value missing or of another type, and objects that are nobody's. */
export function oddObjects(samples: readonly JsonObject[]): fc.Arbitrary<JsonObject> {
  const keys = fc.constantFrom("type", "role", "content", "message", "id", "event", "hook_event_name", "tool_name");
  const arbitrary = fc.dictionary(keys, anyValue);
  const places = samples.flatMap((sample) => pathsIn(sample).map((path) => ({ sample, path })));
  if (places.length === 0) return arbitrary;
  const damaged = fc
    .tuple(fc.noBias(fc.constantFrom(...places)), fc.oneof(fc.constantFrom(undefined, null), anyValue))
    .map(([{ sample, path }, value]) => withValue(sample, path, value));
  return fc.oneof(arbitrary, { arbitrary: damaged, weight: 5 });
}
