// What version 0.1.0 released keeps working. See released/README.md.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { validatorOf } from "../src/conformance/expect";
import { loadFixtures } from "../src/conformance/load-fixtures";
import { isIn, SPEC } from "../src/conformance/spec";
import { jsonLines, ROOT, scratch, toolpact } from "./run-cli";
import { implies } from "./schema-implies";
import { digest, pinnedPartOf } from "./spec-digest";

const RELEASED = join(__dirname, "released");
const read = (name) => readFileSync(join(RELEASED, name), "utf8");
const readJson = (name) => JSON.parse(read(name));

// A user's project: the stored files, with this build installed beside them.
const cwd = scratch();
cpSync(join(RELEASED, "files"), cwd, { recursive: true });
cpSync(join(RELEASED, "types"), join(cwd, "released"), { recursive: true });
cpSync(join(RELEASED, "program.ts"), join(cwd, "program.ts"));
mkdirSync(join(cwd, "node_modules"));
symlinkSync(ROOT, join(cwd, "node_modules/toolpact"), "junction");
symlinkSync(join(ROOT, "node_modules/tsyringe"), join(cwd, "node_modules/tsyringe"), "junction");
const node = (...args) => spawnSync(process.execPath, args, { cwd, encoding: "utf8" });

/** Matches output that has all the released fields and values. It may have more fields, and reworded prose. */
function asReleased(value, key) {
  if (typeof value === "string" && ["message", "description"].includes(key)) return expect.any(String);
  if (Array.isArray(value)) return value.map((item) => asReleased(item));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, asReleased(inner, name)]));
}

describe("the library", () => {
  const entryPoints = ["index", "pi", "bridge", "conformance"].map((name) => {
    const declarations = read(`types/${name}.d.ts`);
    return {
      name,
      specifier: name === "index" ? "toolpact" : `toolpact/${name}`,
      values: [...declarations.matchAll(/^export declare \w+ (\w+)/gm)].map(([, value]) => value),
      types: [...declarations.matchAll(/^export (?:interface|type) (\w+)(<?)/gm)].map(([, type, isGeneric]) =>
        isGeneric ? `${type}<"any">` : type,
      ),
    };
  });

  test.each(entryPoints)("$specifier has each released name, by require and by import", ({ specifier, values }) => {
    const print = "(exports) => console.log(JSON.stringify(Object.keys(exports)))";
    for (const load of [`Promise.resolve(require("${specifier}"))`, `import("${specifier}")`]) {
      const names = JSON.parse(node("-e", `${load}.then(${print})`).stdout);
      expect(values.filter((value) => !names.includes(value))).toEqual([]);
    }
    expect(values).not.toEqual([]);
  });

  /** A program that compiles only if today's exports can stand in for the released ones. */
  function typeChecks({ name, specifier, values, types }) {
    // Only createToolpact makes a Toolpact, so that type may gain members.
    const writtenByUsers = types.filter((type) => type !== "Toolpact");
    return [
      `import type * as Now from "${specifier}";`,
      `import type * as Released from "./released/${name}";`,
      "declare function fits<Target, Source extends Target>(): void;",
      ...values.map((value) => `fits<typeof Released.${value}, typeof Now.${value}>();`),
      ...writtenByUsers.map((type) => `fits<Now.${type}, Released.${type}>();`),
      ...types.map((type) => `fits<keyof Now.${type}, keyof Released.${type}>();`),
    ].join("\n");
  }

  test("the released types still fit, and a program written against them compiles and prints the same", () => {
    for (const entry of entryPoints) writeFileSync(join(cwd, `${entry.name}.check.ts`), typeChecks(entry));
    const sources = ["program.ts", ...entryPoints.map(({ name }) => `${name}.check.ts`)];
    const options = ["--strict", "--module", "node20", "--target", "es2023", "--pretty"];
    const compiled = node(require.resolve("typescript/bin/tsc"), ...options, ...sources);
    expect(compiled).toMatchObject({ stdout: "", status: 0 });
    const { stdout, stderr } = node("program.js");
    expect(stderr).toBe("");
    expect(JSON.parse(stdout)).toMatchObject(asReleased(readJson("program-output.json")));
  });
});

describe("the commands", () => {
  test.each(Object.entries(readJson("flags.json")))("%s has each released flag", (command, released) => {
    const help = toolpact([command, "--help"]).stdout;
    const flags = [...help.matchAll(/^ {2}(-\w, )?(--[\w-]+)( <)?/gm)].flatMap(([, short = "", long, value]) => {
      const flag = value ? `${long} <value>` : long;
      return [flag, short + flag];
    });
    expect(released.filter((flag) => !flags.includes(flag))).toEqual([]);
  });

  const runs = read("runs.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

  test.each(runs.map((run) => [run.command, run]))(
    "%s gives what it gave",
    (command, { stdin = [], status, stdout }) => {
      const run = toolpact(command.split(" "), { cwd, input: jsonLines(stdin) });
      expect(run.status).toBe(status);
      expect(run.json).toMatchObject(asReleased(stdout));
    },
  );

  test("hook adds to a released log, and leaves its lines as they were", () => {
    const log = join(scratch({ "log.jsonl": read("files/hooks.jsonl") }), "log.jsonl");
    const event = { hook_event_name: "PreToolUse", tool_use_id: "new", tool_name: "Read", tool_input: {} };
    expect(toolpact(["hook", "--log", log], { input: JSON.stringify(event) }).status).toBe(0);
    const [before, added] = readFileSync(log, "utf8").split(read("files/hooks.jsonl"));
    expect(before).toBe("");
    expect(JSON.parse(added)).toMatchObject({ ...event, timestamp: expect.any(String) });
  });
});

describe("spec 1.0", () => {
  const pinned = readJson("spec-1.0.json");
  const loosened = readJson("loosened.json");
  const inSpec = (parts) => parts.filter(({ since }) => isIn(since, "1.0"));
  const fixtures = inSpec(loadFixtures([], "1.0"));
  const today = {
    // A title binds nobody, as a case's description does not.
    requirements: new Map(inSpec(SPEC.requirements).map(({ since, title, ...binding }) => [binding.id, binding])),
    cases: new Map(fixtures.map((fixture) => [fixture.id, pinnedPartOf(fixture)])),
  };

  test.each([
    ...["pi", "gemini-cli", "opencode", "policy", "pairer", "pi-pairer", "reorderer"].map((name) => [
      [`./${name}.json`],
    ]),
    [["--exec", "python3 providers.py"]],
  ])("the released %j still passes it", (args) => {
    const [report] = toolpact(["conform", ...args, "--spec", "1.0", "--reporter", "json"], { cwd }).json;
    expect(report.results.filter(({ status }) => status === "failed" || status === "error")).toEqual([]);
    expect(report.ok).toBe(true);
    expect(report.passed).toBeGreaterThan(0);
  });

  test.each(["requirements", "cases"])("it gains no %s, and those that changed are listed in loosened.json", (part) => {
    expect([...today[part].keys()].filter((id) => !Object.hasOwn(pinned[part], id))).toEqual([]);
    const hasChanged = (id) => digest(today[part].get(id) ?? null) !== pinned[part][id];
    expect(Object.keys(pinned[part]).filter(hasChanged).sort()).toEqual(Object.keys(loosened[part]).sort());
  });

  test("it gains no laws, and those that went are listed in loosened.json", () => {
    const listed = (...packs) =>
      toolpact(["conform", ...packs, "--list", "--spec", "1.0", "--reporter", "json"], { cwd }).json.map(
        ({ id }) => id,
      );
    // A mapping's laws are made from its tools, so those are listed for a released pack, whose tools can't change.
    const ids = new Set([
      ...listed("./pi.json", "./policy.json", "./pairer.json", "./reorderer.json"),
      ...listed().filter((id) => id.startsWith("law/") && !id.startsWith("law/mapping/")),
    ]);
    const laws = [...ids].filter((id) => !today.cases.has(id) && !id.includes("/example/"));
    expect(laws.sort()).toEqual(pinned.laws.filter((id) => !loosened.laws[id]?.reason).sort());
  });

  /** Whether all that passed the released case passes today's. A case that is gone fails nothing. */
  function isNoStricter(released, now) {
    if (!now) return true;
    // A case that now needs a profile is run on fewer providers.
    const demand = ({ expect, profile, ...rest }) => digest({ ...rest, profile: released.profile && profile });
    if (demand(released) !== demand(now)) return false;
    if (digest(released.expect ?? null) === digest(now.expect ?? null)) return true;
    if (now.expect?.schema === undefined) return false;
    if (released.expect.schema === undefined) return validatorOf(now.expect.schema)(released.expect.result);
    return implies(released.expect.schema, now.expect.schema);
  }

  test("each loosened case accepts all that it did", () => {
    for (const [id, { reason, released }] of Object.entries(loosened.cases)) {
      const before = pinnedPartOf(released);
      const found = { id, reason, digest: digest(before), isNoStricter: isNoStricter(before, today.cases.get(id)) };
      expect(found).toEqual({ id, reason: expect.any(String), digest: pinned.cases[id], isNoStricter: true });
    }
  });

  test("each reworded requirement binds no more providers, and no more strongly", () => {
    for (const [id, { reason, released }] of Object.entries(loosened.requirements)) {
      expect([id, reason, digest(released)]).toEqual([id, expect.any(String), pinned.requirements[id]]);
      expect(today.requirements.get(id)).toMatchObject({
        kind: released.kind,
        ...(released.profile && { profile: released.profile }),
        ...(released.level === "SHOULD" && { level: "SHOULD" }),
      });
    }
  });

  const pair = { type: "object", required: ["status"], properties: { status: { const: "success" } } };
  const expecting = (schema, more) => ({ op: "pair", input: { events: [] }, expect: { schema }, ...more });

  test.each([
    ["a dropped keyword", expecting({ ...pair, required: [] }), true],
    ["a further value", expecting({ properties: { status: { enum: ["success", "failure"] } } }), true],
    ["an alternative", expecting({ anyOf: [pair, { type: "null" }] }), true],
    ["a profile", expecting(pair, { profile: "live-hooks" }), true],
    ["another value", expecting({ properties: { status: { const: "failure" } } }), false],
    ["a further required field", expecting({ ...pair, required: ["status", "pre"] }), false],
    ["a ban on other fields", expecting({ ...pair, additionalProperties: false }), false],
    ["another input", expecting(pair, { input: { events: [1] } }), false],
  ])("the proof of loosening judges %s rightly", (_, now, verdict) => {
    expect(isNoStricter(expecting(pair), now)).toBe(verdict);
  });
});
