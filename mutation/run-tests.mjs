// Runs one file of tests in this process, as far as its first failure, which it throws.
// Starting jest or Node takes longer than most mutants live.
import childProcess from "node:child_process";
import { readFileSync } from "node:fs";
import { load } from "./load-source.mjs";

const circus = load("jest-circus");
const { describe, test, it, beforeAll, beforeEach, afterEach, afterAll } = circus;
Object.assign(globalThis, { describe, test, it, beforeAll, beforeEach, afterEach, afterAll });
Object.assign(globalThis, {
  expect: load("@jest/expect").jestExpect,
  jest: new (load("jest-mock").ModuleMocker)(globalThis),
});

// No mutant is active in another process, so a test that starts one ends there, and is neither passed nor failed.
let hasStartedProcess = false;
for (const name of ["spawn", "spawnSync", "execFile", "execFileSync", "execSync", "fork"]) {
  const start = childProcess[name];
  childProcess[name] = (...args) => {
    if (!circus.getState().currentlyRunningTest) return start(...args);
    hasStartedProcess = true;
    throw new Error("This test starts a process.");
  };
}

let failure;
circus.addEventHandler((event) => {
  if (event.name === "test_start") {
    hasStartedProcess = false;
    if (failure) event.test.mode = "skip";
  }
  if (event.name === "test_done" && event.test.errors.length > 0 && !hasStartedProcess)
    failure = new Error(`${event.test.name}: ${[event.test.errors].flat(2)[0]}`);
});

async function runUnitTests(file) {
  circus.resetState();
  // Stryker alone keeps the time, so that a slow machine fails no test.
  circus.getState().testTimeout = 2 ** 30;
  failure = undefined;
  load(`./${file}`);
  await circus.run();
  if (failure) throw failure;
}

async function runConformance({ file, withLaws }) {
  const pack = JSON.parse(readFileSync(file, "utf8"));
  const cases = [];
  const framework = { describe: (_, body) => body(), it: (name, run) => cases.push({ name, run }) };
  const fixtures = pack.profiles?.includes("decisions") ? ["conformance/mutants/fixtures"] : [];
  load("./src/conformance").describeConformance(pack, { framework, fixtures });
  for (const { name, run } of cases) if (withLaws || !name.includes(" law/")) await run();
}

export function runTest(test) {
  return test.isPack ? runConformance(test) : runUnitTests(test.file);
}
