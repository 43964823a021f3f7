import { runConformance } from "../src/conformance";
import { clampFor, parametersOf, readAs, roundFor } from "../src/mapping/parameter";

const DRAFT_4 = "http://json-schema.org/draft-04/schema#";
const [string, number] = [{ type: "string" }, { type: "number" }];
const taking = (v, more = {}) => ({ type: "object", properties: { v }, required: ["v"], ...more });
const packOf = (schema, more = {}) => ({
  apiVersion: 1,
  kind: "mapping",
  name: "real",
  host: "real",
  tools: [{ claude: "X", host: "x", args: { v: "v" }, schemas: { claude: schema, host: schema }, ...more }],
});
const unpassed = async (pack) =>
  (await runConformance([pack], { timeout: Infinity })).results.filter(({ status }) => status !== "passed");
const tree = { type: "object", properties: { name: string, kids: { type: "array", items: { $ref: "#/$defs/Tree" } } } };

test.each(
  Object.entries({
    "draft 4's bounds and id": taking({ ...number, minimum: 0, exclusiveMinimum: true }, { $schema: DRAFT_4, id: "x" }),
    "a pattern that Unicode mode refuses": taking({ ...string, pattern: "^[\\w-.]+\\:\\d+$" }),
    "Python's named groups": taking({ ...string, pattern: "^(?P<major>\\d+)\\.\\d+$" }),
    "lookaheads with a format": taking({ ...string, format: "email", pattern: "^(?!\\.)[\\w.]+@[a-z.]+$" }),
    "lookaheads alone": taking({ ...string, pattern: "^(?!-)[A-Z-]{3}$" }),
    "nullable with no type": taking({ nullable: true, anyOf: [string, number] }),
    "a tuple of 2020": taking({ type: "array", prefixItems: [number, string], minItems: 2, items: false }),
    "an older tuple with no $schema": taking({ type: "array", items: [number, string], minItems: 2 }),
    "an optional enum": taking(
      { anyOf: [{ $ref: "#/$defs/E" }, { type: "null" }] },
      { $defs: { E: { enum: ["a", "b"] } } },
    ),
    "a record": taking({ type: "object", additionalProperties: string, minProperties: 1 }),
    "a record with patterned keys": taking({
      patternProperties: { "^x-": number },
      additionalProperties: false,
      minProperties: 1,
    }),
    "an escaped reference": taking(
      { $ref: "#/definitions/A%3CB%3E" },
      { definitions: { "A<B>": { type: "integer" } } },
    ),
    "a recursive definition": taking({ $ref: "#/$defs/Tree" }, { $defs: { Tree: tree } }),
    "a reference to the root": taking({ anyOf: [string, { $ref: "#" }] }),
    "a reference as the root": { $ref: "#/$defs/Input", $defs: { Input: taking(string) } },
    "multiples within bounds": taking({ type: "integer", multipleOf: 5, minimum: 1, maximum: 22 }),
  }),
)("every law is run, and holds, on %s", async (_, schema) => {
  expect(await unpassed(packOf(schema))).toEqual([]);
});

test("a schema from which no call can be made fails, until an example shows one", async () => {
  const schema = taking({ ...string, pattern: "^(\\w{9})=\\1$" });
  const failed = async (pack) => (await unpassed(pack)).filter(({ status }) => status === "failed");
  expect((await failed(packOf(schema))).flatMap(({ requirements }) => requirements)).toEqual(["MAP-12", "MAP-12"]);
  const input = { v: "something=something" };
  const examples = [
    { description: "out", toHost: input },
    { description: "back", toClaude: input },
  ];
  expect(await failed(packOf(schema, { examples }))).toEqual([]);
});

test("a parameter is read through references and unions", () => {
  const {
    count,
    mode,
    tree: root,
  } = parametersOf({
    properties: {
      count: { anyOf: [{ type: "integer", minimum: 0, exclusiveMinimum: true }, { type: "null" }], default: null },
      mode: { allOf: [{ $ref: "#/$defs/Mode" }] },
      tree: { $ref: "#/$defs/Tree" },
    },
    $defs: { Mode: { anyOf: [{ const: "a" }, { const: "b" }] }, Tree: tree },
  });
  expect([readAs(count, "5"), readAs(count, "x"), readAs(count, null)]).toEqual([5, undefined, undefined]);
  expect([roundFor(count, 1.2), clampFor(count, 0)]).toEqual([2, 1]);
  expect([readAs(mode, "b"), readAs(mode, "c")]).toEqual(["b", undefined]);
  expect(Object.keys(parametersOf(parametersOf(root).kids.items))).toEqual(["name", "kids"]);
});
