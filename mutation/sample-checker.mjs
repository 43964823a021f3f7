// A range of the source also has mutants that are not in the sample. This Stryker checker keeps them from being run.
import { commonTokens, declareClassPlugin, PluginKind } from "@stryker-mutator/api/plugin";
import { relative } from "node:path";
import { rangeOf } from "./sample.mjs";

/** Tells a mutant from all others of one run. */
export function keyOf(mutant) {
  return `${rangeOf({ ...mutant, fileName: relative(".", mutant.fileName) })} ${mutant.replacement}`;
}

class SampleChecker {
  static inject = [commonTokens.options];

  constructor({ sample }) {
    this.keys = new Set(sample.keys);
  }

  async init() {}

  async group(mutants) {
    return [mutants.map(({ id }) => id)];
  }

  async check(mutants) {
    const leftOut = { status: "compileError", reason: "It is not in the sample." };
    return Object.fromEntries(
      mutants.map((mutant) => [mutant.id, this.keys.has(keyOf(mutant)) ? { status: "passed" } : leftOut]),
    );
  }
}

export const strykerPlugins = [declareClassPlugin(PluginKind.Checker, "sample", SampleChecker)];
