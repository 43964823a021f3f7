// The steps by which docs/reference/agents.md has a user trust Codex's hooks. Every other test bypasses that trust.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { CODEX, codex } from "../support/codex.mjs";
import { EXAMPLES } from "../support/doc-examples.mjs";
import { documentedHooks } from "../support/documented-hooks.mjs";
import { environment } from "../support/programs.mjs";
import { ROOT, scratch } from "../support/project.mjs";
import { functionCall } from "../support/responses-api.mjs";

/** Runs the page's command, and ends its input once it has printed something, as a user does with Ctrl-D. */
async function listHooks(cwd, env) {
  const { code } = EXAMPLES.find(({ page, language }) => page === "reference/agents.md" && language === "sh");
  const shell = spawn("sh", ["-c", code], { cwd, env, stdio: ["pipe", "pipe", "ignore"] });
  const giveUp = setTimeout(() => shell.stdin.end(), 60_000);
  let printed = "";
  for await (const text of shell.stdout.setEncoding("utf8")) {
    printed += text;
    shell.stdin.end();
  }
  clearTimeout(giveUp);
  return [...printed.matchAll(/"key":(".*")\n"currentHash":(".*")/g)].map(([, key, hash]) => ({ key, hash }));
}

test("Codex skips the documented hooks until they are trusted as documented", async () => {
  const cwd = scratch();
  const env = environment(undefined, { PATH: dirname(CODEX) + delimiter + process.env.PATH });
  const { settings, pairs } = documentedHooks("codex", join(ROOT, "examples/policy.json"));
  const remove = () => [[functionCall("a", "exec_command", { cmd: "rm x" })]];
  // This run only writes hooks.json. The later ones find it in the same home, and get no flag that bypasses trust.
  await codex([], { cwd, env, hooks: settings });

  await codex(remove(), { cwd, env });
  assert.deepEqual(pairs(), []);

  const hooks = await listHooks(cwd, env);
  assert.equal(hooks.length, 3);
  const config = hooks.map(({ key, hash }) => `[hooks.state.${key}]\ntrusted_hash = ${hash}\n`).join("");
  await codex(remove(), { cwd, env, config });
  assert.deepEqual(
    pairs().map(({ decision }) => decision.rule),
    ["remove"],
  );
});
