import { PAIRER } from "./outside-pairer";
import { scratch, toolpact } from "./run-cli";

test("the built-ins conform", () => {
  const { status, json } = toolpact(["conform", "--reporter", "json"]);
  expect(status).toBe(0);
  expect(json[0]).toMatchObject({ ok: true, failed: 0, warned: 0 });
  expect(json[0].results).toContainEqual(
    expect.objectContaining({ id: "pair/S1", requirements: ["PAIR-1"], provider: "hook-events", status: "passed" }),
  );
});

describe("a plugin outside the repository", () => {
  const cwd = scratch({
    "plain.js": `module.exports = ${PAIRER}`,
    "compiled.cjs": `Object.defineProperty(exports, "__esModule", { value: true }); exports.default = ${PAIRER}`,
    "waits.mjs": `await null; export default ${PAIRER}`,
    "node_modules/only-esm/package.json": { type: "module", exports: { import: "./main.js" } },
    "node_modules/only-esm/main.js": `await null; export default ${PAIRER}`,
    "folder/package.json": { exports: "./main.js" },
    "folder/main.js": `module.exports = ${PAIRER}`,
    "faulty.js": `module.exports = ${PAIRER.replace('PostToolUseFailure: "failure"', 'PostToolUseFailure: "success"')}`,
    "throws.js": `throw new Error("no licence file")`,
    "later.js": `module.exports = { apiVersion: 2, name: "later" }`,
    "named.mjs": `export const plugin = {}`,
    "empty.js": `module.exports = { apiVersion: 1, name: "empty" }`,
    "torn.json": `{\n  "apiVersion": 1,\n  "name" "x"\n}`,
  });

  test.each(["./plain.js", "compiled.cjs", "./waits.mjs", "only-esm", "./folder"])(
    "%s is loaded and passes",
    (specifier) => {
      const { status, stdout } = toolpact(["conform", specifier, "--only", "pair/*"], { cwd });
      expect(stdout).toMatch(/ok +my-pairer +\d\d passed, 0 failed/);
      expect(status).toBe(0);
    },
  );

  test("a fault shows the requirement, the expected value and the actual one", () => {
    const { status, stdout } = toolpact(["conform", "./faulty.js", "--only", "PAIR-3"], { cwd });
    expect(stdout).toContain("FAIL  PAIR-3  Scenario S3");
    expect(stdout).toContain('at /0/status: expected "failure", got "success"');
    expect(status).toBe(1);
  });

  test("a run that checked nothing is no pass", () => {
    expect(toolpact(["conform", "./empty.js"], { cwd }).status).toBe(1);
  });

  test.each([
    ["./missing.js", "./missing.js: no such file"],
    ["losless", 'Did you mean "lossless"?'],
    ["./throws.js", "./throws.js: failed while loading: no licence file"],
    ["./later.js", "./later.js: /apiVersion: version 2 is later than this toolpact"],
    ["./named.mjs", "./named.mjs: its default export is not a plugin"],
    ["./torn.json", "./torn.json: line 3, column 10: not valid JSON (colon expected)"],
  ])("%s is refused by name", (specifier, message) => {
    expect(toolpact(["conform", specifier], { cwd })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});
