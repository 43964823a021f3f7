import { scratch, toolpact } from "../../test/run-cli";
import { loadFixtures } from "./load-fixtures";
import { SPEC } from "./spec";

const fixtures = loadFixtures();

// Some requirements depend on the provider, or on generated inputs, so laws stand in for fixtures.
// Some laws are only for a provider in code, or one that claims no profile, which no built-in is.
const OTHER_PROVIDERS = [
  "sound/policy.js",
  "sound/guard.js",
  "PAIR-17.tracks-without-sessions.js",
  "PAIR-18.plain-without-sessions.js",
  "ORDER-10.hides-without-saying.js",
].map((file) => `conformance/mutants/${file}`);
const laws = [[], OTHER_PROVIDERS].flatMap(
  (plugins) => toolpact(["conform", ...plugins, "--list", "--reporter", "json"]).json,
);

test.each(SPEC.requirements.filter(({ kind }) => kind !== "runner").map(({ id }) => id))("%s has a case", (id) => {
  expect([...fixtures, ...laws].filter(({ requirements }) => requirements.includes(id))).not.toEqual([]);
});

test.each(["pair/S1", "pair/S2", "pair/S3", "pair/S4", "policy/deny", "policy/allow", "map/glob-asymmetry/from-glob"])(
  "%s states its result as a schema",
  (id) => {
    expect(fixtures.find((fixture) => fixture.id === id).expect.schema).toHaveProperty("type");
  },
);

const sound = {
  id: "mine",
  description: "x",
  requirements: ["PAIR-7"],
  op: "pair",
  input: { events: [1] },
  expect: { result: [] },
};

test.each([
  [[{ ...sound, id: "pair/S1" }], '/cases/0: the id "pair/S1" is already used'],
  [[sound, { ...sound, id: "again" }], '/cases/1: the same case as "mine"'],
  [[{ ...sound, requirements: ["PAIR-77"] }], 'unknown requirement "PAIR-77"'],
  [[{ ...sound, requirements: ["MAP-1"] }], 'MAP-1 is for the kind "mapping"'],
  [[{ ...sound, expect: undefined }], '/cases/0: "expect" is missing'],
  [[{ ...sound, input: { entries: [] } }], "/cases/0/input: unknown property"],
  [[{ ...sound, expect: { result: { $input: "/events/9" } } }], "the input has nothing at /events/9"],
  [[{ ...sound, expect: { schema: { type: "list" } } }], "/cases/0: type must be"],
])("bad fixture %# is refused", (cases, message) => {
  expect(() => loadFixtures([scratch({ "mine.json": { version: 1, kind: "pairer", cases } })])).toThrow(message);
});
