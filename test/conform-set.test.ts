import "reflect-metadata";
import { join } from "node:path";
import { container } from "tsyringe";
import { CONTROL_POLICY, createToolpact } from "../src";
import { describeConformance, runConformance } from "../src/conformance";
import { failureLines } from "../src/conformance/reporters/failure-lines";
import { builtInPack } from "../src/container/packs";
import { ROOT, scratch } from "./run-cli";

const FIGHT = join(ROOT, "conformance/mutants/SET-5.rewrites-fight.js");
const SLOW_BASH = join(ROOT, "conformance/mutants/MAP-8.one-tool-replaced.js");
const SERVER = join(ROOT, "dist/conformance/harness/serve.js");

const policy = (name, decide) => ({ apiVersion: 1, name, controlPolicies: [{ decide }] });
const failed = ({ results }) =>
  results
    .filter(({ status }) => status === "failed" || status === "error")
    .map(({ provider, id }) => `${provider} ${id}`);
const asCommand = (file) =>
  `'${process.execPath}' '${SERVER}' '${JSON.stringify({ specifiers: [file], timeoutMs: 2000 })}'`;
const fixtures = (kind, ...cases) => [scratch({ "ours.json": { version: 1, kind, cases } })];

const noPush = policy("no-push", ({ input }) =>
  String(input.command).includes("git push") ? { behavior: "deny", message: "No push." } : undefined,
);
const silent = policy("silent", () => undefined);
const deniesPush = {
  id: "ours/push",
  description: "the stack denies a push",
  requirements: ["ACME-1"],
  scope: "set",
  op: "decide",
  input: { request: { tool_name: "Bash", input: { command: "git push" } } },
  expect: { schema: { type: "object", properties: { behavior: { const: "deny" } } } },
};

describe("rewrites that fight", () => {
  const halves = scratch(
    Object.fromEntries(
      [0, 1].map((half) => [
        `${half}.js`,
        `module.exports = { apiVersion: 1, name: "p${half}", controlPolicies: [require(${JSON.stringify(FIGHT)}).controlPolicies[${half}]] };`,
      ]),
    ),
  );
  const [first, second] = ["0.js", "1.js"].map((file) => join(halves, file));
  const parent = container.createChildContainer();
  parent.register(CONTROL_POLICY, { useValue: require(first).controlPolicies[0] });

  test.each([
    ["in this process", [require(FIGHT)], {}],
    ["in the plugins' process", [first, second], {}],
    ["with a parent", [require(second)], { parent }],
    ["in an instance", [], { toolpact: createToolpact({ plugins: [require(FIGHT)] }) }],
    ["in a plugin and a command", [first], { exec: asCommand(second) }],
    ["in two commands", [], { exec: [asCommand(first), asCommand(second)] }],
  ])(
    "fail once %s",
    async (_, plugins, options) => {
      const report = await runConformance(plugins, { ...options, only: ["SET-5", "POLICY-1"] });
      expect(failed(report)).toEqual(["set law/policy/rewrites-settle"]);
      expect(report.results.find(({ status }) => status === "failed").message).toContain("ls --color=never");
    },
    30_000,
  );

  test("pass spec 1.0", async () => {
    expect((await runConformance(require(FIGHT), { spec: "1.0" })).ok).toBe(true);
  });

  test("are no fault where a policy denies the rewritten call", async () => {
    const noColour = policy("no-colour", ({ input }) =>
      String(input.command).includes("--color") ? { behavior: "deny", message: "No colour." } : undefined,
    );
    expect(await runConformance([require(first), noColour], { only: ["SET-5"] })).toMatchObject({
      ok: true,
      passed: 1,
    });
  });
});

describe("a plugin that replaces one tool", () => {
  test("is held to the schema that the host's other mapping gives", async () => {
    const tools = [{ claude: "Bash", host: "exec_command", args: { command: "commandLine" } }];
    const pack = { apiVersion: 1, kind: "mapping", name: "bash", host: "codex", tools };
    expect(failed(await runConformance(pack, { only: ["toHost/Bash/valid"] }))).toEqual([
      "set:codex law/mapping/toHost/Bash/valid",
    ]);
  });

  test.each([
    [[require(SLOW_BASH)], {}],
    [[], { exec: asCommand(SLOW_BASH) }],
  ])(
    "is held to the host's profile (%#)",
    async (plugins, options) => {
      expect(failed(await runConformance(plugins, { ...options, only: ["MAP-8"] }))).toContain("set:pi map/pi/timeout");
    },
    30_000,
  );

  test.each(["pi", "opencode", "gemini-cli", "codex", "copilot-cli"])(
    "passes with the Bash of %s itself",
    async (host) => {
      const tools = builtInPack(host).tools.filter(({ claude }) => claude === "Bash");
      const schemas = Object.entries(builtInPack(host).hostSchemas ?? {});
      const hostSchemas = Object.fromEntries(schemas.filter(([name]) => tools.some((tool) => tool.host === name)));
      const pack = { apiVersion: 1, kind: "mapping", name: "bash", host, tools, hostSchemas };
      const report = await runConformance(pack, { timeout: Infinity });
      const ofSet = report.results.filter(({ provider }) => provider === `set:${host}`);
      expect(failed({ results: ofSet })).toEqual([]);
      expect(ofSet).not.toEqual([]);
    },
    60_000,
  );
});

test("a set that is one provider is not checked twice", async () => {
  const { results } = await runConformance([builtInPack("pi"), noPush], { only: ["MAP-8", "POLICY-1"] });
  expect(new Set(results.map(({ provider }) => provider))).toEqual(new Set(["pi", "no-push"]));
});

test("a name that maps back to two tools fails the merged mapping only where SET-2 is not run", async () => {
  const pack = { apiVersion: 1, kind: "mapping", name: "b", host: "pi", tools: [{ claude: "WebFetch", host: "read" }] };
  expect(failed(await runConformance(pack, { only: ["MAP-8", "SET-2"] }))).toEqual(["set set/one-way-back"]);
  expect(failed(await runConformance(pack, { only: ["MAP-8"] }))).not.toEqual([]);
});

test("a member's fault is not the set's too", async () => {
  const mutating = policy("mutating", ({ input }) => void Object.assign(input, { seen: true }));
  const failures = failed(await runConformance([mutating, silent]));
  expect(failures).not.toEqual([]);
  expect(failures.filter((one) => !one.startsWith("mutating "))).toEqual([]);
});

describe("a fixture of the set", () => {
  const options = { fixtures: fixtures("policy", deniesPush), only: ["acme-1"] };

  test("runs once, on the combined policy, under its own requirement", async () => {
    expect((await runConformance([noPush, silent], options)).results).toMatchObject([
      { provider: "set", status: "passed" },
    ]);
    expect(failed(await runConformance([silent], options))).toEqual(["set ours/push"]);
  });

  test("has no line for the text of its own requirement in a failure", async () => {
    const [failure] = (await runConformance([silent], options)).results;
    expect(failureLines(failure)).toEqual([failure.message, expect.stringMatching(/^input: /)]);
  });

  test("meets the defaults where no plugin gives its kind", async () => {
    expect(await runConformance([builtInPack("pi")], options)).toMatchObject({ ok: true, passed: 1 });
  });

  test("meets the last Pairer, whichever process has it", async () => {
    const folder = scratch({
      "p.js": 'module.exports = { apiVersion: 1, name: "last", pairer: { pair: () => ["last"] } };',
    });
    const wins = { ...deniesPush, op: "pair", input: { events: [] }, expect: { result: ["last"] } };
    const exec = asCommand(join(folder, "p.js"));
    const report = await runConformance("hook-events", { ...options, fixtures: fixtures("pairer", wins), exec });
    expect(report).toMatchObject({ ok: true, passed: 1 });
  }, 30_000);

  test("is a test of describeConformance, beside a command too", () => {
    const names = [];
    const framework = { describe: (_, body) => body(), it: (name) => names.push(name) };
    describeConformance([noPush], { ...options, exec: asCommand(FIGHT), framework });
    expect(names).toEqual(["set ACME-1 ours/push: the stack denies a push"]);
  });
});

test.each([
  [{ profile: "host-exectues" }, "claims the profile host-exectues"],
  [{ host: "pie" }, 'for the host "pie"'],
  [{ op: undefined, expect: undefined, law: "law/policy/none" }, "no law law/policy/none"],
])("a fixture that applies to nothing fails, but not in spec 1.0: %j", async (change, message) => {
  const options = { fixtures: fixtures("policy", { ...deniesPush, scope: undefined, ...change }) };
  const { results } = await runConformance(noPush, { ...options, only: ["ours"] });
  expect(results.filter(({ status }) => status === "failed")).toMatchObject([
    { id: "ours/push", message: expect.stringContaining(message) },
  ]);
  expect((await runConformance(noPush, { ...options, spec: "1.0" })).ok).toBe(true);
});

test("a setup module fills the container in the plugins' process", async () => {
  const folder = scratch({
    "setup.js": `module.exports = async (parent) => parent.register("${CONTROL_POLICY}", { useValue: { decide: () => ({ behavior: "deny", message: "No." }) } });`,
    "bad.js": "module.exports = {};",
  });
  const options = { fixtures: fixtures("policy", deniesPush), only: ["ours"], setup: join(folder, "setup.js") };
  const file = join(
    scratch({ "quiet.js": `module.exports = { apiVersion: 1, name: "quiet", controlPolicies: [{ decide() {} }] };` }),
    "quiet.js",
  );
  for (const plugin of [file, silent])
    expect(await runConformance(plugin, options)).toMatchObject({ ok: true, passed: 1 });
  await expect(runConformance(file, { setup: join(folder, "bad.js") })).rejects.toThrow("must be a function");
}, 30_000);
