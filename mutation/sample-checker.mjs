// A Stryker checker that passes one mutant in SAMPLE, since all of an engine's mutants can take hours.
// Stryker counts those that a checker rejects as errors, and leaves them out of the score.
import { declareClassPlugin, PluginKind } from "@stryker-mutator/api/plugin";
import { createHash } from "node:crypto";
import { basename } from "node:path";

/** The choice depends on the mutant alone, so that every run takes the same ones. */
function isInSample({ fileName, location, replacement }) {
  const identity = JSON.stringify([basename(fileName), location, replacement]);
  return createHash("sha256").update(identity).digest().readUInt32BE() % Number(process.env.SAMPLE) === 0;
}

class SampleChecker {
  async init() {}

  async group(mutants) {
    return [mutants.map(({ id }) => id)];
  }

  async check(mutants) {
    const leftOut = { status: "compileError", reason: "It is not in the sample." };
    return Object.fromEntries(
      mutants.map((mutant) => [mutant.id, isInSample(mutant) ? { status: "passed" } : leftOut]),
    );
  }
}

export const strykerPlugins = [declareClassPlugin(PluginKind.Checker, "sample", SampleChecker)];
