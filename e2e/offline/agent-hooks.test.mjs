import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { codex } from "../support/codex.mjs";
import { documentedHooks } from "../support/documented-hooks.mjs";
import { geminiCall } from "../support/gemini-api.mjs";
import { geminiCli } from "../support/gemini-cli.mjs";
import { scratch } from "../support/project.mjs";
import { customCall, functionCall } from "../support/responses-api.mjs";

const REWRITER = `module.exports = { apiVersion: 1, name: "rewriter", controlPolicies: [{
  decide: ({ input }) => ({ behavior: "allow", updatedInput: JSON.parse(JSON.stringify(input).replace("old-", "new-")) }),
}] };`;
const SECRETS = { apiVersion: 1, kind: "policy", name: "p", rules: [{ decision: "deny", path: "/sub/secret*" }] };

const patch = (path) => `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch`;
const heredoc = (path) => `<<'EOF'\n${patch(path)}\nEOF`;
const filesIn = (folder) => readdirSync(folder).filter((name) => !name.startsWith("."));

test("Codex: a patch that is run through the shell does not get past a path's deny", async () => {
  const cwd = scratch({ "policy.json": SECRETS, "sub/.keep": "", "stored.patch": patch("sub/secret-stored") });
  const inputs = [
    { cmd: `apply_patch ${heredoc("sub/secret-plain")}` },
    { cmd: `cd sub && apply_patch ${heredoc("secret-cd")}` },
    { cmd: `apply_patch ${heredoc("secret-workdir")}`, workdir: join(cwd, "sub") },
    // Codex fires no hook for the patch in these, since it leaves them to the shell.
    { cmd: `true; apply_patch ${heredoc("sub/secret-second")}` },
    { cmd: `true; applypatch '${patch("sub/secret-operand")}'` },
    { cmd: "cat stored.patch | apply_patch" },
    { cmd: `true; apply_patch ${heredoc("sub/open")}` },
  ];
  // A login shell may reset PATH, and so lose the apply_patch that Codex puts there.
  const script = inputs.map((input, index) => [
    functionCall(`call${index}`, "exec_command", { ...input, login: false }),
  ]);
  await codex(script, { cwd, hooks: documentedHooks("codex", join(cwd, "policy.json")).settings });
  assert.deepEqual(filesIn(join(cwd, "sub")), ["open"]);
});

test("Codex runs a rewritten command and a rewritten patch", async () => {
  const cwd = scratch();
  const { settings } = documentedHooks("codex", join(scratch({ "policy.cjs": REWRITER }), "policy.cjs"));
  const calls = [
    functionCall("a", "exec_command", { cmd: "touch old-command" }),
    customCall("b", "apply_patch", patch("old-file")),
  ];
  await codex([calls], { cwd, hooks: settings });
  assert.deepEqual(filesIn(cwd), ["new-command", "new-file"]);
});

test("Gemini CLI runs a rewritten command and a rewritten write", async () => {
  const cwd = scratch();
  const { settings } = documentedHooks("gemini-cli", join(scratch({ "policy.cjs": REWRITER }), "policy.cjs"));
  const calls = [
    geminiCall("run_shell_command", { command: "touch old-command" }),
    geminiCall("write_file", { file_path: "old-file", content: "x" }),
  ];
  await geminiCli([calls], { cwd, settings });
  assert.deepEqual(filesIn(cwd), ["new-command", "new-file"]);
});
