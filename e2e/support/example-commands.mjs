import { join } from "node:path";
import { EXAMPLES } from "./doc-examples.mjs";
import { run } from "./programs.mjs";
import { BIN } from "./project.mjs";
import { put } from "./user-machine.mjs";

/** Runs the commands that a page shows in a `userMachine`'s project, with that machine's home and PATH. */
export function runExampleCommands(page, machine) {
  put(join(machine.root, "bin/toolpact"), `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"`, { mode: 0o755 });
  const { code } = EXAMPLES.find((example) => example.page === page);
  return run("sh", ["-ec", code], { cwd: machine.project, env: machine.env });
}
