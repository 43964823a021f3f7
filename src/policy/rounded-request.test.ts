import { parseExactly, stringifyExactly } from "../json/exact-numbers";
import { withDigitsOf } from "./rounded-request";

// A JavaScript number can't tell these two apart.
const [one, other] = ["18014398509481985", "18014398509481986"];
const rounded = Number(one);
const fraction = "0.10000000000000000001";
const restored = (input, rewritten) => stringifyExactly(withDigitsOf(parseExactly(input) as never, rewritten));

test("a number that a rewrite left in its place gets its digits back", () => {
  const fields = `"a":[${one},${other}],"b":{"c":${fraction}}`;
  expect(restored(`{${fields}}`, { a: [rounded, rounded], b: { c: 0.1 }, d: 0.1 })).toBe(`{${fields},"d":0.1}`);
});

test("a large number that was moved is known by its value, unless two share that", () => {
  expect(restored(`{"a":[${one},${one}]}`, { b: [rounded] })).toBe(`{"b":[${one}]}`);
  expect(() => restored(`{"a":[${one},${other}]}`, { a: [rounded] })).toThrow(`its rewrite moved ${one} or ${other}`);
});
