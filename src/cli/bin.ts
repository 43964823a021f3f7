#!/usr/bin/env node
const args = process.argv.slice(2);

/** The hook starts for every tool call, so it runs from a bundle; but not beside a module, which may share its tsyringe. */
async function startHook(): Promise<unknown> {
  if (args.some((arg) => /^--plugin|\.[cm]?[jt]s$/.test(arg)))
    return (require("./hook") as typeof import("./hook")).runHook(args.slice(1));
  const { loadBundle } = require("./cached-bundle") as typeof import("./cached-bundle");
  const { exports: hook, saveCode } = loadBundle<typeof import("./hook")>(`${__dirname}/hook.bundle.js`);
  return (await hook.runHook(args.slice(1))) && saveCode();
}

if (args[0] === "hook") {
  // Even a broken install must not let a call past its policy.
  startHook().catch((error: unknown) => {
    process.exitCode = args.some((arg) => /^--(policy|plugin)/.test(arg)) ? 2 : 1;
    console.error(`toolpact hook: ${String(error)}`);
  });
} else {
  void (require("./program") as typeof import("./program")).run(args);
}
