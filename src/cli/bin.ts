#!/usr/bin/env node
import { loadBundle } from "./cached-bundle";

type Hook = typeof import("./hook");
type Program = typeof import("./program");
type ReadingCommands = typeof import("./reading-commands");

/** To load these commands' modules one by one would take half as long as to parse a day's sessions. */
const READING_COMMANDS = ["pairs", "decide"];

const args = process.argv.slice(2);

/** The hook starts for every tool call, so it runs from a bundle. Resolves to its exit code. */
async function runHook(hookArgs: string[]): Promise<number> {
  const bundle = loadBundle<Hook>(`${__dirname}/hook.bundle.js`);
  const { exitCode, hasEvent } = await bundle.exports.runHook(hookArgs);
  if (hasEvent) await bundle.saveCode(bundle.exports.warmUp);
  return exitCode;
}

/**
 * A plugin that is code may import toolpact or tsyringe, and must get the copy that the command has. A bundle has its
 * own, so such a command runs from the modules.
 */
async function runProgram(): Promise<void> {
  if (READING_COMMANDS.includes(args[0]!)) {
    const bundle = loadBundle<ReadingCommands>(`${__dirname}/reading-commands.bundle.js`);
    if (!bundle.exports.namesCode(args)) {
      await bundle.exports.run(args);
      // A run that failed, or only showed the help, has set a code, and has compiled too little to keep.
      if (process.exitCode === undefined) await bundle.saveCode();
      return;
    }
  }
  await (require("./program") as Program).run(args);
}

/** Even a broken install must not let a call past its policy. */
function blockOn(error: unknown): never {
  console.error(`toolpact hook: ${String(error)}`);
  process.exit(args.some((arg) => /^--(policy|plugin)/.test(arg)) ? 2 : 1);
}

// An agent waits for `hook` and `decide`, so they end when they have answered, even if a plugin has left a timer.
if (args[0] === "hook") {
  process.once("uncaughtException", blockOn);
  runHook(args.slice(1)).then((exitCode) => process.exit(exitCode), blockOn);
} else if (args[0] === "hook-child") {
  const { runChild } = require("./hook-child") as typeof import("./hook-child");
  void runChild(JSON.parse(args[1]!));
} else {
  void runProgram().then(() => {
    if (args[0] === "decide") process.stderr.write("", () => process.exit());
  });
}
