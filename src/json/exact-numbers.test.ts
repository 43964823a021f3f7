import fc from "fast-check";
import { parseExactly, stringifyExactly } from "./exact-numbers";

test.each([
  "12345678901234567891",
  "-0",
  "-0.0",
  "1e400",
  "-1E+400",
  "1e-400",
  "1.5E-324",
  "1.00000000000000000001",
  "0.10000000000000000001",
  "10000000000000000001e-19",
])("keeps the digits of %s, whatever stands beside it", (digits) => {
  const neighbour = fc.constantFrom("0", "7", "0.5", '"text"', "null", '{"a":[1]}');
  const property = fc.property(neighbour, neighbour, fc.constantFrom("", " "), (before, after, space) => {
    const inList = `[${before},${space}${digits},${after}]`;
    const inObject = `{"a":${before},"b":{"c":${space}${digits}},"d":${after}}`;
    for (const text of [inList, inObject]) expect(stringifyExactly(parseExactly(text))).toBe(text.replace(" ", ""));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
