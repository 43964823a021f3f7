import { createHash } from "sha1-uint8array";

const encoder = new TextEncoder();

/** A valid version 5 uuid that depends only on the seed. */
export function deriveUuid(seed: string): string {
  const hex = createHash("sha1").update(encoder.encode(seed)).digest("hex");
  const variant = "89ab"[parseInt(hex[16]!, 16) & 3];
  return [
    hex.slice(0, 8),
    hex.slice(8, 12),
    `5${hex.slice(13, 16)}`,
    variant + hex.slice(17, 20),
    hex.slice(20, 32),
  ].join("-");
}
