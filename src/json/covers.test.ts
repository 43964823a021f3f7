import { covers } from "./covers";

test.each([
  [undefined, { a: 1 }, true],
  [{ a: 1 }, undefined, false],
  [{ a: 1 }, { a: 1, b: 2 }, true],
  [{ a: 1, b: 2 }, { a: 1 }, false],
  [{ a: [1, 2] }, { a: 2 }, true],
  [{ a: 2 }, { a: [1, 2] }, false],
  [{ a: { not: null } }, { a: "x" }, true],
  [{ a: { above: 1 } }, { a: { above: 1 } }, true],
  [{ a: { above: 1 } }, { a: { below: 1 } }, false],
  [[{ a: 1 }, { b: 1 }], { b: 1 }, true],
  [{ b: 1 }, [{ a: 1 }, { b: 1 }], false],
])("whether %j covers %j", (wide, narrow, expected) => {
  expect(covers(wide, narrow)).toBe(expected);
});
