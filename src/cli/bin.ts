#!/usr/bin/env node
const args = process.argv.slice(2);

/**
 * The hook starts for every tool call, and `pairs` is meant to cost little more than reading its file, so each runs from
 * a bundle. But not beside a module, which may share its tsyringe.
 */
function load<T>(file: string): { exports: T; saveCode?(): void } {
  const isBundled = ["hook", "pairs"].includes(args[0]!) && !args.some((arg) => /^--plugin|\.[cm]?[jt]s$/.test(arg));
  if (!isBundled) return { exports: require(`./${file}`) as T };
  const { loadBundle } = require("./cached-bundle") as typeof import("./cached-bundle");
  return loadBundle<T>(`${__dirname}/${args[0]}.bundle.js`);
}

async function startHook(): Promise<void> {
  const { exports: hook, saveCode } = load<typeof import("./hook")>("hook");
  if (await hook.runHook(args.slice(1))) saveCode?.();
}

if (args[0] === "hook") {
  // Even a broken install must not let a call past its policy.
  startHook().catch((error: unknown) => {
    process.exitCode = args.some((arg) => /^--(policy|plugin)/.test(arg)) ? 2 : 1;
    console.error(`toolpact hook: ${String(error)}`);
  });
} else {
  const { exports: program, saveCode } = load<typeof import("./program")>("program");
  void program.run(args).then(() => process.exitCode || saveCode?.());
}
