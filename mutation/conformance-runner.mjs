// A Stryker test runner whose tests are rule packs: a pack passes if it passes the conformance suite.
// It runs them in its own process, since starting Node and the suite takes longer than most mutants live.
import { declareClassPlugin, PluginKind } from "@stryker-mutator/api/plugin";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const KINDS = { mapping: "mapping", policy: "policy", pairing: "pairer", ordering: "reorderer" };
const PACK_FOLDERS = ["conformance/mutants/sound", "plugins"];

/** The instrumented code reads its active mutant here, and writes its coverage here. */
const stryker = (globalThis.__stryker__ ??= {});

const readPack = (file) => JSON.parse(readFileSync(file, "utf8"));

function packFiles() {
  return PACK_FOLDERS.flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`)).filter(
    (file) => file.endsWith(".json") && readPack(file).kind === KINDS[process.env.ENGINE],
  );
}

/** Loads the engine anew, with all that imports it, so that nothing an earlier mutant compiled is used again. */
function loadSuite() {
  const require = createRequire(resolve("package.json"));
  const built = Object.values(require.cache).filter(({ id }) => id.startsWith(resolve("dist")));
  const engineFolders = [resolve("dist", process.env.ENGINE), resolve("dist/conversation")];
  const stale = new Set(built.filter(({ id }) => engineFolders.some((folder) => id.startsWith(folder))));
  for (const changed of stale) {
    for (const importer of built.filter(({ children }) => children.includes(changed))) stale.add(importer);
  }
  for (const { id } of stale) delete require.cache[id];
  return require("./dist/conformance");
}

/** Throws at the pack's first failure. */
async function check({ describeConformance }, file) {
  const pack = readPack(file);
  const cases = [];
  const framework = { describe: (_, body) => body(), it: (_, body) => cases.push(body) };
  const fixtures = pack.profiles?.includes("decisions") ? ["conformance/mutants/fixtures"] : [];
  describeConformance(pack, { framework, fixtures });
  for (const run of cases) await run();
}

class ConformanceRunner {
  /** The packs in the order to try them. Neighbouring mutants tend to fail the same pack, so that one goes first. */
  order = packFiles();

  capabilities() {
    return { reloadEnvironment: true };
  }

  async dryRun() {
    const suite = loadSuite();
    const tests = [];
    for (const file of this.order) {
      const start = Date.now();
      stryker.currentTestId = file;
      await check(suite, file);
      tests.push({ id: file, name: file, status: 0, timeSpentMs: Date.now() - start });
    }
    stryker.currentTestId = undefined;
    return { status: "complete", tests, mutantCoverage: stryker.mutantCoverage };
  }

  async mutantRun({ activeMutant, testFilter, hitLimit }) {
    Object.assign(stryker, { activeMutant: activeMutant.id, hitLimit, hitCount: 0 });
    const files = this.order.filter((file) => testFilter?.includes(file) ?? true);
    let current = files[0];
    try {
      const suite = loadSuite();
      for (current of files) await check(suite, current);
      return { status: "survived", nrOfTests: files.length };
    } catch (error) {
      if (stryker.hitCount > hitLimit) return { status: "timeout", reason: "It loops without end." };
      this.order = [current, ...this.order.filter((file) => file !== current)];
      const failureMessage = String(error).slice(0, 200);
      return { status: "killed", killedBy: [current], failureMessage, nrOfTests: files.indexOf(current) + 1 };
    }
  }
}

export const strykerPlugins = [declareClassPlugin(PluginKind.TestRunner, "conformance", ConformanceRunner)];
