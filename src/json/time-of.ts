/** Milliseconds since 1970, or NaN. */
export function timeOf(timestamp: unknown): number {
  if (typeof timestamp === "number") return timestamp;
  return typeof timestamp === "string" ? Date.parse(timestamp) : NaN;
}
