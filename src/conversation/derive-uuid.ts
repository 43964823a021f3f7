/** A valid version 5 uuid that depends only on the seed. */
export function deriveUuid(seed: string): string {
  // Loaded here, because it would slow the start of each command that derives none.
  const { sha1 } = require("@noble/hashes/legacy") as typeof import("@noble/hashes/legacy");
  const { bytesToHex } = require("@noble/hashes/utils") as typeof import("@noble/hashes/utils");
  const hex = bytesToHex(sha1(seed));
  const variant = "89ab"[parseInt(hex[16]!, 16) & 3];
  return [
    hex.slice(0, 8),
    hex.slice(8, 12),
    `5${hex.slice(13, 16)}`,
    variant + hex.slice(17, 20),
    hex.slice(20, 32),
  ].join("-");
}
