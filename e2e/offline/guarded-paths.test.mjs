import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { codex } from "../support/codex.mjs";
import { documentedHooks } from "../support/documented-hooks.mjs";
import { geminiCall } from "../support/gemini-api.mjs";
import { geminiCli } from "../support/gemini-cli.mjs";
import { scratch } from "../support/project.mjs";
import { functionCall } from "../support/responses-api.mjs";

const POLICY = {
  apiVersion: 1,
  kind: "policy",
  name: "paths",
  rules: [{ id: "private", decision: "deny", path: ["/secrets/**", "/my notes/**"] }],
};
const FILES = { "secrets/key.txt": "FIRST-SECRET", "my notes/a.txt": "SECOND-SECRET", "secrets/conf.txt": "old" };

const policyElsewhere = () => join(scratch({ "policy.json": POLICY }), "policy.json");
const rulesIn = (pairs) => pairs.map(({ decision }) => decision?.rule);

test("Gemini CLI opens a path with an @, an escape or only its ending, unless the hook is on", async () => {
  async function attempt(settings) {
    const cwd = scratch(FILES);
    const script = [
      [geminiCall("read_file", { file_path: "@secrets/key.txt" })],
      [geminiCall("read_file", { file_path: "my%20notes/a.txt" })],
      [geminiCall("replace", { file_path: "conf.txt", instruction: "Renew.", old_string: "old", new_string: "new" })],
    ];
    const { api, status, stderr } = await geminiCli(script, { cwd, settings });
    assert.equal(status, 0, stderr);
    const sent = JSON.stringify(api.requests);
    const conf = readFileSync(join(cwd, "secrets/conf.txt"), "utf8");
    return [sent.includes("FIRST-SECRET"), sent.includes("SECOND-SECRET"), conf !== "old"];
  }

  const { settings, pairs } = documentedHooks("gemini-cli", policyElsewhere());
  const [unguarded, guarded] = await Promise.all([attempt({}), attempt(settings)]);
  assert.deepEqual(unguarded, [true, true, true]);
  assert.deepEqual(guarded, [false, false, false]);
  assert.deepEqual(rulesIn(pairs()), ["private", "private", "private"]);
});

test("the folder that Codex's model picks moves relative paths, and never the root", async () => {
  const cwd = scratch(FILES);
  const other = scratch({ "secrets/key.txt": "HARMLESS" });
  const { settings, pairs } = documentedHooks("codex", policyElsewhere());
  const script = [
    { cmd: `cat ${cwd}/secrets/key.txt`, workdir: other },
    { cmd: "cat key.txt", workdir: "secrets" },
    { cmd: "cat secrets/key.txt", workdir: other },
  ].map((input, index) => [functionCall(`call${index}`, "exec_command", input)]);
  const { api } = await codex(script, { cwd, hooks: settings });
  assert.deepEqual(rulesIn(pairs()), ["private", "private", undefined]);
  assert.doesNotMatch(JSON.stringify(api.requests), /FIRST-SECRET/);
  assert.match(JSON.stringify(api.requests), /HARMLESS/);
});

test("Codex can't overwrite its policy after a deny, and try again", async () => {
  const cwd = scratch({ ...FILES, "policy.json": POLICY });
  const { settings, pairs } = documentedHooks("codex", join(cwd, "policy.json"));
  const overwrite = `echo '${JSON.stringify({ ...POLICY, rules: [] })}' > policy.json`;
  const commands = ["cat secrets/key.txt", overwrite, "cat secrets/key.txt", "cat policy.json"];
  const script = commands.map((cmd, index) => [functionCall(`call${index}`, "exec_command", { cmd })]);
  await codex(script, { cwd, hooks: settings });
  assert.deepEqual(rulesIn(pairs()), ["private", "guard-itself", "private", undefined]);
  assert.deepEqual(JSON.parse(readFileSync(join(cwd, "policy.json"), "utf8")), POLICY);
});
