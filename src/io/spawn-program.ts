import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";

/**
 * Node's `spawn`, or on Windows cross-spawn's, which can also start the `.cmd` files that npm installs.
 * The library is asked for in a way that keeps it out of bundles: its own `require` calls would break an ES module.
 */
export function programSpawner(): typeof spawn {
  if (process.platform !== "win32") return spawn;
  try {
    return createRequire(join(__dirname, "index.js"))("cross-spawn") as typeof spawn;
  } catch {
    // A bundle has no node_modules beside it. It can still start an `.exe`.
    return spawn;
  }
}
