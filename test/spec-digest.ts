import { hash } from "node:crypto";

/** A short hash of JSON data, whatever the order of its keys. */
export function digest(value) {
  const sorted = (_, inner) =>
    inner?.constructor?.name === "Object"
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner;
  return hash("sha1", JSON.stringify(value, sorted)).slice(0, 10);
}

/** All of a case that bears on its verdict. Its description does not. */
export function pinnedPartOf({ kind, op, law, host, profile, scope, requirements, input, expect }) {
  return { kind, op, law, host, profile, scope, requirements, input, expect };
}
