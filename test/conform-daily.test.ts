import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { compileSchema, schemaFault } from "../src/json/schema";
import { loadPlugin } from "../src/sources/load-plugin";
import { PAIRER } from "./outside-pairer";
import { ROOT, scratch, toolpact } from "./run-cli";

const sound = `module.exports = ${PAIRER}`;
const report = (cwd, ...args) => toolpact(["conform", "--reporter", "json", ...args], { cwd }).json[0];
const pack = (name, changes) => ({
  ...JSON.parse(readFileSync(join(ROOT, `plugins/${name}.json`), "utf8")),
  ...changes,
});

describe("what was not checked", () => {
  test("every reporter names a mapping that ran on no host, each in its own file", () => {
    const cwd = scratch();
    const files = ["markdown", "junit", "json"].flatMap((name) => ["--reporter", `${name}=out/${name}`]);
    const { stdout, status } = toolpact(["conform", "pi", "--only", "MAP-1", ...files], { cwd });
    expect(status).toBe(0);
    const written = readdirSync(join(cwd, "out")).map((file) => readFileSync(join(cwd, "out", file), "utf8"));
    expect(written).toHaveLength(3);
    for (const text of [stdout, ...written]) expect(text).toMatch(/Whether the real host[^]*--mcp[^]*without --only/);
  });

  test("every reporter names and counts a profile that is not claimed", () => {
    const cwd = scratch({ "plain.js": sound });
    const files = ["markdown", "junit", "json"].flatMap((name) => ["--reporter", `${name}=${name}`]);
    const { stdout } = toolpact(["conform", "plain.js", ...files], { cwd });
    const [markdown, junit, json] = ["markdown", "junit", "json"].map((file) => readFileSync(join(cwd, file), "utf8"));
    for (const text of [stdout, markdown, junit, json]) expect(text).toMatch(/live-hooks.*second delivery.*PAIR-9/);
    const { unclaimed, skipped, notChecked } = JSON.parse(json);
    expect(notChecked.find(({ cause }) => cause === "profile").cases).toHaveLength(unclaimed);
    for (const text of [stdout, markdown]) expect(text).toContain(`${unclaimed} not claimed`);
    expect(junit).toContain(`skipped="${skipped + unclaimed}"`);
  });

  test("a pairer that tracks is held to live-hooks without a claim, but not under an earlier spec", () => {
    const cwd = scratch({
      "mine.json": pack("hook-events", { name: "mine", profiles: [], closers: [], examples: [] }),
    });
    const run = (...args) => report(cwd, "mine.json", "--only", "PAIR-10", "--only", "S1", ...args);
    expect(run().results).toContainEqual(expect.objectContaining({ id: "pair/closed-by-stop", status: "failed" }));
    expect(run("--spec", "1.1").ok).toBe(true);
  });

  test("each skipped case is listed with its reason", () => {
    const { results, notChecked } = report(ROOT, "templates/format.js");
    const skipped = results.filter(({ status }) => status === "skipped");
    expect(skipped).not.toEqual([]);
    for (const { id, message } of skipped)
      expect(notChecked.find(({ cases }) => cases?.includes(id)).what).toContain(message);
  });
});

test("failures with one cause are shown once, and the JSON keeps them all", () => {
  const cwd = scratch({
    "p.js": `module.exports = { apiVersion: 1, name: "p", pairer: { pair() { throw Error("no") } } }`,
  });
  const { stdout } = toolpact(["conform", "p.js", "--only", "pair", "--reporter", "json=r.json"], { cwd });
  const { failed } = JSON.parse(readFileSync(join(cwd, "r.json"), "utf8"));
  expect(stdout.match(/rerun:/g)).toHaveLength(1);
  expect(stdout).toContain(`the same in ${failed - 1} more cases`);
});

test("providers of two kinds with one name have a row each", () => {
  const kinds = `{ ...${PAIRER}, name: "both", controlPolicies: [{ decide() {} }] }`;
  const { stdout } = toolpact(["conform", "p.js", "--only", "law/*/pure"], {
    cwd: scratch({ "p.js": `module.exports = ${kinds}` }),
  });
  expect(stdout).toMatch(/ both \(policy\) +\d+ passed/);
  expect(stdout).toMatch(/ both \(pairer\) +\d+ passed/);
});

test.each([
  [{ minimum: 2 }, 1, "expected a number that is at least 2, got 1"],
  [{ minLength: 1 }, "", 'expected a string that is not empty, got ""'],
  [{ maxItems: 0 }, [1], "expected an empty list, got [1]"],
  [{ uniqueItems: true }, [1, 1], "expected no item twice (items 0 and 1 are the same), got [1,1]"],
  [{ pattern: "^a" }, "b", 'expected a string that matches /^a/, got "b"'],
  [{ if: true, then: { type: "string" } }, 1, "expected string, got 1"],
  [{ not: { required: ["a"] } }, { a: 1 }, '"a" is not allowed here'],
  [{ dependentRequired: { a: ["b"] } }, { a: 1 }, 'expected "b" beside "a", got {"a":1}'],
  [{ properties: { a: false } }, { a: 1 }, "expected nothing here, got 1"],
  [{ oneOf: [true, true] }, 1, "expected exactly one of the forms [true,true], got 1"],
])("a fault of %j is told in plain words", (schema, value, problem) => {
  expect(schemaFault(compileSchema(schema), value).problem).toBe(problem);
});

describe("toolpact.config.json", () => {
  const providers = ({ results }) => [...new Set(results.map(({ provider }) => provider))];
  const config = { plugins: ["./p.js"], spec: "1.0", baseline: "known.json" };
  const cwd = scratch({
    "app/toolpact.config.json": config,
    "app/p.js": sound,
    "app/known.json": { version: 1, failures: [] },
  });

  test.each([
    [join(cwd, "app"), []],
    [cwd, ["--config", "app/toolpact.config.json"]],
  ])("its paths start from its folder", (from, args) => {
    const found = report(from, ...args, "--only", "S1");
    expect([found.spec, providers(found)]).toEqual(["1.0", ["my-pairer"]]);
  });

  test("flags win", () => {
    const found = report(join(cwd, "app"), "hook-events", "--spec", "1.1", "--only", "S1");
    expect([found.spec, providers(found)]).toEqual(["1.1", ["hook-events"]]);
  });

  test.each([
    [{ plugin: [] }, '/: unknown property "plugin". Did you mean "plugins"?'],
    [{ plugins: ["pi", "./gone.js"] }, "/plugins/1: ./gone.js: no such file"],
    [{ spec: "7" }, '/spec: unknown version "7"'],
    [{ setup: "gone.js" }, "/setup: there is nothing at"],
  ])("%j is refused", (wrong, message) => {
    expect(toolpact(["conform"], { cwd: scratch({ "toolpact.config.json": wrong }) })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`toolpact.config.json: ${message}`),
    });
  });
});

describe("a plugin in TypeScript", () => {
  const cwd = scratch({
    "reason.ts": `export enum Reason { No = "Not today." }`,
    "policy.ts": `
      import { inject, injectable } from "tsyringe";
      import { Reason } from "./reason.js";
      @injectable() class Words { readonly text: string = Reason.No; }
      @injectable() class Policy {
        constructor(private readonly words: Words, @inject(Words) private readonly same: Words) {}
        decide() { return { behavior: "deny", message: this.words.text + this.same.text }; }
      }
      export default { apiVersion: 1, name: "typed", controlPolicies: [Policy] };`,
    "waits.mts": `await null; export default { apiVersion: 1 as number, name: "waits" };`,
    "torn.ts": `export default {`,
  });
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  const input = JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "ls" } });

  test("is injected, by type and by token, in the hook", () => {
    expect(toolpact(["hook", "--plugin", "./policy.ts"], { cwd, input }).stdout).toContain("Not today.Not today.");
  });

  test("loads under jest", async () => {
    expect((await loadPlugin("./policy.ts", cwd)).name).toBe("typed");
  });

  test("may await at its top", () => {
    expect(toolpact(["conform", "waits.mts"], { cwd }).stdout).toContain("SET-4");
  });

  test("is refused with the place of a syntax error", () => {
    expect(toolpact(["conform", "torn.ts"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/torn.ts:1/),
    });
  });

  test.each(readdirSync(join(ROOT, "templates/typescript")))("the template %s conforms", (file) => {
    expect(report(ROOT, `templates/typescript/${file}`)).toMatchObject({ ok: true, warned: 0 });
  });
});
