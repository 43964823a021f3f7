import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { apiCalling, checkInstalledModule, installedMachine, judgedIn } from "../support/installed-module.mjs";
import { addSettings, checkInstalled, COMMON_WAYS, put } from "../support/installed.mjs";
import { environment, PI, run } from "../support/programs.mjs";
import { jsonLines, ROOT } from "../support/project.mjs";
import { scriptedApi, use } from "../support/scripted-api.mjs";
import { POLICY } from "../support/user-machine.mjs";

const inFolder = ({ home }, name) => join(home, ".pi/agent", name);

function nameGateway(machine, baseUrl) {
  const [models, settings] = ["models.json", "settings.json"].map((name) => inFolder(machine, name));
  const gateway = { baseUrl, api: "anthropic-messages", apiKey: "dummy", models: [{ id: "scripted" }] };
  put(models, { providers: { gateway } });
  addSettings(settings, { defaultProvider: "gateway", defaultModel: "scripted" });
  return [models, settings];
}

/** Each run also shows that the Claude Code CLI is not started. */
async function runPi({ machine, cwd, commands, env, byHand }) {
  const api = await apiCalling(commands);
  nameGateway(machine, api.url);
  const claude = join(machine.root, "claude");
  put(claude, '#!/bin/sh\ntouch "$0.started"\n', { mode: 0o755 });
  const args = [...(byHand ? ["-e", ROOT, "--model", "gateway/scripted"] : []), "-p", "go"];
  const { status, stderr } = await run(machine.program, args, {
    cwd,
    env: { ...machine.env, PI_OFFLINE: "1", TOOLPACT_CLAUDE: claude, ...env },
  });
  assert.deepEqual([status, stderr, api.requests.length], [0, "", commands.length + 1]);
  assert.equal(existsSync(`${claude}.started`), false);
  return api.requests;
}

const OWN_WAYS = {
  "the settings leave the extension out": {
    apply: (machine) => addSettings(inFolder(machine, "settings.json"), { extensions: ["-extensions/toolpact.js"] }),
    cause: /settings\.json leaves extensions out/,
    fix: /pi config/,
  },
  "an ignore file names the extension": {
    apply: (machine) => put(inFolder(machine, "extensions/.gitignore"), "*.js\n"),
    cause: /\.gitignore/,
    fix: /!toolpact\.js/,
  },
};

for (const [version, { node, folder }] of Object.entries(PI)) {
  const details = { program: "pi", command: [node, join(folder, "dist/cli.js")] };
  const agent = { name: "pi", version, run: runPi, ...details };
  // Each way is tried on one version, to save time.
  checkInstalled({ ...agent, waysOff: version === "1.10.0" ? COMMON_WAYS : OWN_WAYS });
  checkInstalledModule({ ...agent, nameGateway });

  test(`pi ${version}: under doctor, an extension of the user's reaches no API by itself`, async (t) => {
    const machine = await installedMachine(details);
    let connections = 0;
    const server = createServer((socket) => {
      connections++;
      socket.destroy();
    });
    t.after(() => server.close());
    await once(server.listen(0, "localhost"), "listening");
    const request = `fetch("https://localhost:${server.address().port}").catch(() => {})`;
    put(inFolder(machine, "extensions/title.js"), `export default (pi) => pi.on("agent_start", () => ${request});`);
    assert.deepEqual([(await machine.toolpact(["doctor"])).status, connections], [0, 0]);
    await runPi({ machine, cwd: machine.project, commands: [] });
    assert.equal(connections, 1);
  });

  test(`pi ${version}: with the provider loaded by hand, the project's ask is put once`, async () => {
    const machine = await installedMachine(details, { ...POLICY, rules: [{ decision: "ask", command: "touch *" }] });
    const api = await scriptedApi([[use("a", "Bash", { command: "touch made" })]]);
    let questions = 0;
    function onLine({ type, method, id }, stdin) {
      if (type === "agent_end") stdin.end();
      if (method !== "select") return;
      questions++;
      stdin.write(jsonLines([{ type: "extension_ui_response", id, value: "Yes" }]));
    }
    await run(machine.program, ["-e", ROOT, "--provider", "toolpact", "--model", "sonnet", "--mode", "rpc"], {
      cwd: machine.sub,
      env: environment(api, { HOME: machine.home }),
      input: jsonLines([{ type: "prompt", message: "go" }]),
      onLine,
    });
    assert.deepEqual([questions, existsSync(join(machine.sub, "made"))], [1, true]);
    assert.deepEqual(judgedIn(machine.log), [["touch made", "allow"]]);
  });
}
