import { own } from "./record";

/** Extends a JSON pointer (RFC 6901). */
export function pointerTo(base: string, key: string | number): string {
  return `${base}/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

/** The value that a JSON pointer names, or undefined. */
export function valueAt(root: unknown, pointer: string): unknown {
  const keys = pointer.split("/").slice(1);
  return keys.reduce((value, key) => own(value, key.replaceAll("~1", "/").replaceAll("~0", "~")), root);
}
