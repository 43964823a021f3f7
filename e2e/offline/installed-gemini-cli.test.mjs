import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { geminiApi, geminiCall } from "../support/gemini-api.mjs";
import { addSettings, checkInstalled, put, userMachine } from "../support/installed.mjs";
import { run } from "../support/programs.mjs";
import { E2E } from "../support/project.mjs";
import { copyToolpact } from "../support/user-machine.mjs";

const OPTIONS = ["--model", "gemini-2.5-pro", "--approval-mode", "yolo"];
const GEMINI = {
  program: "gemini",
  command: [process.execPath, join(E2E, "node_modules/@google/gemini-cli/bundle/gemini.js")],
  files: {
    // The user has a Google login, which doctor must not use.
    ".gemini/settings.json": {
      security: { auth: { selectedType: "oauth-personal" } },
      privacy: { usageStatisticsEnabled: false },
    },
  },
};
const settingsOf = (folder) => join(folder, ".gemini/settings.json");
const trust = ({ home, root }) => put(join(home, ".gemini/trustedFolders.json"), { [root]: "TRUST_FOLDER" });

async function scripted(machine, commands) {
  const api = await geminiApi(commands.map((command) => [geminiCall("run_shell_command", { command })]));
  const env = {
    ...machine.env,
    GEMINI_CLI_AUTH_OVERRIDE: "gemini-api-key",
    GEMINI_API_KEY: "dummy",
    GOOGLE_GEMINI_BASE_URL: api.url,
    GEMINI_CLI_NO_RELAUNCH: "true",
  };
  return { api, env };
}

async function headless({ machine, cwd, commands }) {
  const { api, env } = await scripted(machine, commands);
  await run(machine.program, [...OPTIONS, "--prompt", "go"], { cwd, env });
  api.close();
  return api.requests;
}

/** One prompt, given as an editor gives it. */
async function overAcp({ machine, cwd, commands }) {
  const { api, env } = await scripted(machine, commands);
  const child = spawn(machine.program, [...OPTIONS, "--acp"], { cwd, env, stdio: ["pipe", "pipe", "ignore"] });
  const closed = once(child, "close");
  const send = (method, params) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: method, method, params })}\n`);
  send("initialize", { protocolVersion: 1, clientCapabilities: {} });
  for await (const line of createInterface(child.stdout)) {
    const { id, result, error } = JSON.parse(line);
    if (error || id === "session/prompt") break;
    if (id === "initialize") send("session/new", { cwd, mcpServers: [] });
    if (id === "session/new")
      send("session/prompt", { sessionId: result.sessionId, prompt: [{ type: "text", text: "go" }] });
  }
  child.kill("SIGKILL");
  await closed;
  api.close();
}

checkInstalled({
  ...GEMINI,
  name: "gemini-cli",
  version: "0.72.0",
  prepare: trust,
  run: headless,
  waysOff: {
    "the folder is not trusted": {
      apply: ({ home, root, sub }) =>
        put(join(home, ".gemini/trustedFolders.json"), { [root]: "TRUST_FOLDER", [sub]: "DO_NOT_TRUST" }),
      cause: /does not trust/,
      fix: /TRUST_FOLDER/,
    },
    "hooks are off": {
      apply: ({ home }) => addSettings(settingsOf(home), { hooksConfig: { enabled: false } }),
      cause: /switches all hooks off/,
      fix: /hooksConfig\.enabled/,
    },
    "the project disables the hook": {
      apply: ({ sub }) => put(settingsOf(sub), { hooksConfig: { disabled: ["toolpact"] } }),
      undo: ({ sub }) => rmSync(settingsOf(sub)),
      cause: /disables toolpact's hook/,
      fix: /hooksConfig\.disabled/,
    },
  },
});

test("with toolpact gone, a call is blocked and AfterAgent does not loop", async () => {
  const machine = userMachine(GEMINI);
  const copy = join(machine.root, "copy");
  const words = ["install", "--policy", "policy.json", "--log", machine.log];
  const { stdout, stderr } = await machine.toolpact(words, { bin: copyToolpact(copy) });
  assert.match(stdout + stderr, /does not trust[^]*TRUST_FOLDER/);
  trust(machine);
  rmSync(copy, { recursive: true });
  const requests = await headless({ machine, cwd: machine.sub, commands: ["touch made"] });
  assert.equal(existsSync(join(machine.sub, "made")), false);
  assert.equal(requests.length, 2);
  assert.match(JSON.stringify(requests[1].contents), /toolpact install/);
});

test("--acp consults neither the hook nor the project's policies, and doctor says so", async () => {
  const machine = userMachine(GEMINI);
  const cwd = machine.sub;
  trust(machine);
  await machine.toolpact(["install", "--policy", "policy.json"]);
  const deny = (prefix) =>
    `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "${prefix}"\ndecision = "deny"\npriority = 999\n`;
  put(join(cwd, ".gemini/policies/deny.toml"), deny("rm"));
  put(join(machine.home, ".gemini/policies/deny.toml"), deny("touch"));
  put(join(cwd, "kept"), "");
  await overAcp({ machine, cwd, commands: ["rm kept", "touch made"] });
  assert.equal(existsSync(join(cwd, "kept")), false);
  assert.equal(existsSync(join(cwd, "made")), false, "the user's policies, which hold in every project, are consulted");

  // The trial must also cope with a project that names Vertex, bars yolo and has a key that Gemini CLI rewrites.
  const settings = {
    security: { auth: { selectedType: "vertex-ai" }, disableYoloMode: true },
    general: { disableAutoUpdate: true },
  };
  put(settingsOf(cwd), settings);
  const { json, stdout } = await machine.toolpact(["doctor", "--json"], { cwd });
  assert.equal(json[0].guarded, true, stdout);
  assert.match(stdout, /--acp.*is not guarded/);
  assert.deepEqual(JSON.parse(readFileSync(settingsOf(cwd), "utf8")), settings);
});
