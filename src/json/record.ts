/** A JSON object. */
export type JsonObject = Record<string, unknown>;

/** Whether a value is an object, and not an array, null or a boxed number. */
export function isRecord(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Number);
}

/** A property of the object itself, never of its prototype. */
export function own(value: unknown, key: string): unknown {
  if (typeof value !== "object" || value === null) return undefined;
  const field = (value as JsonObject)[key];
  return field !== undefined && Object.hasOwn(value, key) ? field : undefined;
}

/** Gives an object a property of its own, even one named `__proto__`. */
export function setOwn(object: JsonObject, key: string, value: unknown): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/**
 * A shallow copy that is to get more fields. In Node 20, an object that starts as a bare spread gets a hidden class of
 * its own when it grows, which slows all code that reads it. Naming the prototype first avoids that.
 */
export function extensibleCopy<T extends object>(object: T): T {
  return { __proto__: Object.prototype, ...object };
}

/**
 * `map`, for a list that is made for each line of a file. In Node 20, `map` gives another kind of array once its caller is
 * optimised, and all the optimised code that reads the list is then thrown away.
 */
export function mapped<T, U>(list: readonly T[], change: (item: T, index: number) => U): U[] {
  const changed: U[] = [];
  for (let index = 0; index < list.length; index++) changed.push(change(list[index]!, index));
  return changed;
}

/** The value if it is a string with something in it. */
export function nonEmpty(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** One value or several, as a list. */
export function listOf<T>(value: T | readonly T[] | undefined): readonly T[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value as T];
}

interface Store<K, V> {
  has(key: K): boolean;
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** The value under a key of a Map or a WeakMap, made on first use. */
export function obtain<K, V>(map: Store<K, V>, key: K, make: () => NoInfer<V>): V {
  const known = map.get(key);
  if (known !== undefined || map.has(key)) return known as V;
  const made = make();
  map.set(key, made);
  return made;
}

/** Makes a function that works out its answer only once for each object. */
export function memoized<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const answers = new WeakMap<K, V>();
  return (key) => obtain(answers, key, () => compute(key));
}

/** Makes a function that works out its answer at the first call, and keeps it. */
export function lazily<V extends object>(compute: () => V): () => V {
  let answer: V | undefined;
  return () => (answer ??= compute());
}
