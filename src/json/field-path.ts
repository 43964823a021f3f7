import { own } from "./record";

/** Gives the value of one field of its argument, or undefined. */
export type FieldReader = (root: unknown) => unknown;

/**
 * Reads the value that a pack's field name stands for. Dots lead into objects and lists: `item.changes.0.path`. A field
 * whose own name has a dot comes first, as in the flat attributes of OpenTelemetry.
 */
export function fieldReader(path: string): FieldReader {
  if (!path.includes(".")) return (root) => own(root, path);
  const steps = path.split(".");
  return (root) => {
    const whole = own(root, path);
    if (whole !== undefined) return whole;
    let value = root;
    for (const step of steps) value = own(value, step);
    return value;
  };
}

/** Reads the first of these fields that is present. */
export function firstFieldReader(paths: readonly string[] = []): FieldReader {
  const readers = paths.map(fieldReader);
  return (root) => {
    for (const read of readers) {
      const value = read(root);
      if (value != null) return value;
    }
    return undefined;
  };
}

/** The value of a field that is read only once. */
export function fieldAt(root: unknown, path: string): unknown {
  return fieldReader(path)(root);
}
