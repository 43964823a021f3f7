import "reflect-metadata";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { container } from "tsyringe";
import { CONTROL_POLICY, createToolpact } from "../src";
import { describeConformance, runConformance } from "../src/conformance";
import { OPERATIONS } from "../src/conformance/harness/operations";
import { SUBJECTS } from "../src/conformance/spec";
import { ROOT, scratch, toolpact } from "./run-cli";

const MUTANTS = join(ROOT, "conformance/mutants");
const failed = ({ results }) => results.filter(({ status }) => status === "failed");

describe("the table of operations", () => {
  test("has the operations that the harness can run", () => {
    const names = (kinds, of) => Object.entries(kinds).map(([kind, one]) => [kind, Object.keys(of(one)).sort()]);
    expect(names(OPERATIONS, (one) => one)).toEqual(names(SUBJECTS, (one) => one.operations));
  });

  test("is what the committed schemas and the manual say", () => {
    const script = `import { readFileSync } from "node:fs";
      import { OPERATION_FILES } from "./scripts/operation-files.mjs";
      for (const [file, make] of Object.entries(OPERATION_FILES))
        if (readFileSync(file, "utf8") !== (await make(file))) console.log(file);`;
    const run = spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd: ROOT, encoding: "utf8" });
    expect(run).toMatchObject({ status: 0, stdout: "" });
  });
});

describe.each(["dialect", "format"])("a %s", (kind) => {
  const sound = join(MUTANTS, `sound/${kind}.js`);

  test("that init starts conforms", () => {
    const cwd = scratch({});
    expect(toolpact(["init", "mine", "--kind", kind], { cwd }).status).toBe(0);
    const { stdout, status } = toolpact(["conform", "./mine"], { cwd });
    expect(stdout).toMatch(/ok +mine +\d\d passed, 0 failed/);
    expect(status).toBe(0);
  });

  test("is held to every law over --exec", async () => {
    const server = join(ROOT, "dist/conformance/harness/serve.js");
    const settings = JSON.stringify({ specifiers: [sound], timeoutMs: 2000 });
    const report = await runConformance([], { exec: `'${process.execPath}' '${server}' '${settings}'` });
    expect(report).toMatchObject({ ok: true, skipped: 0 });
    expect(report).toEqual(await runConformance(require(sound)));
  }, 60_000);

  test("earns no pass from spec 1.0, which has nothing to say of it", async () => {
    expect(failed(await runConformance(require(sound), { spec: "1.0" }))).toMatchObject([{ id: "set/checked" }]);
  });
});

describe("an application's own providers", () => {
  const faulty = require(join(MUTANTS, "POLICY-1.deny-without-message.js"));
  const parent = container.createChildContainer().register(CONTROL_POLICY, { useValue: faulty.controlPolicies[0] });

  test.each([
    ["parent", { parent }],
    ["faulty-policy", { toolpact: createToolpact({ plugins: [faulty] }) }],
  ])("are checked, as %s", async (provider, options) => {
    const report = await runConformance([], { ...options, only: ["law/policy/decision"] });
    expect(report.results).toMatchObject([{ provider, status: "failed" }]);

    const names = [];
    const framework = { describe: (_, body) => body(), it: (name) => names.push(name) };
    describeConformance([], { ...options, framework, only: ["law/policy/decision"] });
    expect(names).toEqual([expect.stringContaining(`${provider} POLICY-1`)]);
  });

  test("are checked beside a named plugin", async () => {
    const { results } = await runConformance("host-executes", { parent, only: ["law/policy/decision"] });
    expect(results.map(({ provider }) => provider)).toEqual(["parent", "host-executes", "set"]);
  });

  test("are checked beside a command", async () => {
    const exec = `python3 '${join(ROOT, "examples/python/providers.py")}'`;
    const { results } = await runConformance([], { parent, exec, only: ["law/policy/decision"] });
    expect(results).toMatchObject([
      { provider: "parent", status: "failed" },
      { kind: "policy", status: "passed" },
      { provider: "set", status: "skipped" },
    ]);
  });
});
