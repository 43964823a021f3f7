import { createToolpact, definePlugin } from "../index";

const dialectPack = (name) => ({ apiVersion: 1, kind: "dialect", name, recognises: { type: name } });
const plugin = (fields) => ({ apiVersion: 1, name: "mine", ...fields });

test("a plugin's rule packs come before its other providers, once however often it is checked", () => {
  const inCode = { name: "c", recognises: () => false, toEvents: () => [] };
  const defined = definePlugin(plugin({ eventDialects: [inCode], rulePacks: [dialectPack("a"), dialectPack("b")] }));
  expect(definePlugin(defined).eventDialects.map(({ name }) => name)).toEqual(["a", "b", "c"]);
  expect(
    createToolpact({ plugins: [defined] })
      .dialects.at(-3)
      .recognises({ type: "a" }),
  ).toBe(true);
});

test.each([
  [{}, "mine: /rulePacks: must be an array"],
  [["./a.json"], "mine: /rulePacks/0: must be a rule pack"],
  [[dialectPack("a"), { ...dialectPack("b"), canAsk: 1 }], "mine: /rulePacks/1: /canAsk"],
])("a fault in rulePacks is named with its place: %j", (rulePacks, message) => {
  expect(() => definePlugin(plugin({ rulePacks }))).toThrow(message);
});
