import { hash } from "node:crypto";
import { deriveUuid } from "./derive-uuid";

test.each(["", "a:1", "é😀", "half \ud83d", "x".repeat(1000)])(
  "uuid %# is the SHA-1 of its seed, as Node has it",
  (seed) => {
    const hex = hash("sha1", seed);
    const expected = `^${hex.slice(0, 8)}-${hex.slice(8, 12)}-5${hex.slice(13, 16)}-[89ab]${hex.slice(17, 20)}-${hex.slice(20, 32)}$`;
    expect(deriveUuid(seed)).toMatch(new RegExp(expected));
  },
);
