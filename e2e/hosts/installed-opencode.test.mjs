import assert from "node:assert/strict";
import { join } from "node:path";
import { apiCalling, checkInstalledModule } from "../support/installed-module.mjs";
import { checkInstalled, COMMON_WAYS, put } from "../support/installed.mjs";
import { run } from "../support/programs.mjs";
import { E2E, ROOT } from "../support/project.mjs";

const BINARY = join(E2E, `hosts/node_modules/opencode-${process.platform}-${process.arch}/bin/opencode`);
const OFFLINE = { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1", npm_config_offline: "true" };

/** Neither file of settings has `$schema`, which OpenCode adds. */
function nameGateway({ home, project }, url) {
  const model = "anthropic/scripted";
  const anthropic = { options: { baseURL: `${url}/v1` }, models: { scripted: {} } };
  const files = {
    [join(home, ".config/opencode/opencode.json")]: { model, small_model: model, provider: { anthropic } },
    [join(project, "opencode.json")]: { enabled_providers: ["anthropic"], agent: { build: { model } } },
    [join(home, ".local/share/opencode/auth.json")]: { anthropic: { type: "api", key: "dummy" } },
  };
  for (const [file, content] of Object.entries(files)) put(file, content);
  return Object.keys(files);
}

async function runOpenCode({ machine, cwd, commands, env, byHand }) {
  const api = await apiCalling(commands);
  nameGateway(machine, api.url);
  const plugin = `export { toolpactPlugin } from ${JSON.stringify(join(ROOT, "dist/adapters/opencode/index.js"))};`;
  if (byHand) put(join(machine.project, ".opencode/plugins/by-hand.js"), plugin);
  const { status, stderr } = await run(machine.program, ["run", "--title", "test", "go"], {
    cwd,
    env: { ...machine.env, ...OFFLINE, PWD: cwd, ...env },
  });
  assert.deepEqual([status, api.requests.length], [0, commands.length + 1], stderr);
  return api.requests;
}

const agent = { name: "opencode", version: "1.19.5", run: runOpenCode, program: "opencode", command: [BINARY] };

checkInstalled({
  ...agent,
  state: /^\.local\/share\/opencode\/log\//,
  waysOff: {
    ...COMMON_WAYS,
    "OPENCODE_PURE is set": { env: { OPENCODE_PURE: "1" }, cause: /OPENCODE_PURE/, fix: /^unset OPENCODE_PURE$/ },
    "its settings are read from another folder": {
      apply(machine) {
        machine.env.XDG_CONFIG_HOME = join(machine.home, "elsewhere");
      },
      undo: (machine) => delete machine.env.XDG_CONFIG_HOME,
      cause: /not in the list|does not ask|not installed/,
      fix: /toolpact install/,
    },
  },
});
checkInstalledModule({ ...agent, nameGateway });
