// A Stryker test runner for which one test is a file of unit tests, or a rule pack that must pass the conformance suite.
import { declareClassPlugin, PluginKind } from "@stryker-mutator/api/plugin";
import { dirname } from "node:path";
import { target } from "./targets.mjs";

/** The instrumented code reads its active mutant here, and writes its coverage here. */
const stryker = (globalThis.__stryker__ ??= {});

/** The unit tests beside a mutant's file are the likeliest to kill it, and the suite is the slowest. */
function rankOf({ file, isPack }, { fileName }) {
  if (isPack) return 3;
  if (fileName.endsWith(file.replace(".test.ts", ".ts"))) return 0;
  return dirname(fileName).endsWith(dirname(file)) ? 1 : 2;
}

class Runner {
  /** The tests in the order to try them. Neighbouring mutants tend to fail the same one, so that one goes first. */
  order = target().tests;

  capabilities() {
    return { reloadEnvironment: true };
  }

  /** Stryker's own process imports this file too, and must keep its globals. */
  async init() {
    const { forgetSource, load } = await import("./load-source.mjs");
    load("./test/away-from-agents").default();
    const { runTest } = await import("./run-tests.mjs");
    Object.assign(this, { forgetSource, runTest });
  }

  async dryRun() {
    const tests = [];
    for (const test of this.order) {
      const start = Date.now();
      // What a module works out once, as it loads or later, must count for each test that uses it.
      this.forgetSource();
      stryker.currentTestId = test.file;
      await this.runTest(test);
      tests.push({ id: test.file, name: test.file, status: 0, timeSpentMs: Date.now() - start });
    }
    stryker.currentTestId = undefined;
    return { status: "complete", tests, mutantCoverage: stryker.mutantCoverage };
  }

  async mutantRun({ activeMutant, testFilter, hitLimit }) {
    Object.assign(stryker, { activeMutant: activeMutant.id, hitLimit, hitCount: 0 });
    const tests = this.order
      .filter(({ file }) => testFilter?.includes(file) ?? true)
      .sort((one, other) => rankOf(one, activeMutant) - rankOf(other, activeMutant));
    let current;
    this.forgetSource();
    try {
      for (current of tests) await this.runTest(current);
      return { status: "survived", nrOfTests: tests.length };
    } catch (error) {
      if (stryker.hitCount > hitLimit) return { status: "timeout", reason: "It loops without end." };
      this.order = [current, ...this.order.filter((test) => test !== current)];
      const failureMessage = String(error).slice(0, 300);
      return { status: "killed", killedBy: [current.file], failureMessage, nrOfTests: tests.indexOf(current) + 1 };
    }
  }
}

export const strykerPlugins = [declareClassPlugin(PluginKind.TestRunner, "in-process", Runner)];
