import assert from "node:assert";
import { spawnSync } from "node:child_process";

/** With an empty environment: NODE_EXTRA_CA_CERTS alone would triple Node's own start, and flatter every ratio. */
export function node(args, { input, status = 0, output = "ignore", messages = "inherit", uid, env = {} } = {}) {
  const run = spawnSync(process.execPath, args, {
    input,
    uid,
    env,
    stdio: ["pipe", output, messages, "pipe"],
    encoding: "utf8",
  });
  assert.equal(run.status, status);
  return run;
}
