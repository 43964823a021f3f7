import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { environment, run } from "./programs.mjs";
import { E2E, parseLines } from "./project.mjs";
import { customCall, functionCall, outputOf, responsesApi } from "./responses-api.mjs";

const VENDOR = join(E2E, `node_modules/@openai/codex-${process.platform}-${process.arch}/vendor`);
export const CODEX = join(VENDOR, readdirSync(VENDOR)[0], "bin/codex");

// Every other bundled model gets its tools through JavaScript, and an unknown one gets no apply_patch.
export const codexSettings = (url) => `model = "gpt-5.5"
model_provider = "scripted"
model_providers.scripted = { name = "scripted", base_url = "${url}", env_key = "SCRIPTED_KEY", wire_api = "responses" }
check_for_update_on_startup = false
analytics.enabled = false
features = { plugins = false, apps = false }
tools.update_plan.enabled = true
`;

/**
 * One `codex exec` of the real program, in its own sandbox, against a script for the Responses API.
 * `config` is more of config.toml, and `hooks` is the content of hooks.json. Give an earlier run's `env` to use the
 * same home again. Rollouts are in `sessions` under the `home` that it returns.
 */
export async function codex(script, { cwd, args = ["go"], config = "", hooks, env = environment() }) {
  const api = await responsesApi(script);
  const home = join(env.HOME, ".codex");
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, "config.toml"), codexSettings(api.url) + config);
  const flags = ["--json", "--skip-git-repo-check", "--sandbox", "workspace-write"];
  if (hooks) {
    writeFileSync(join(home, "hooks.json"), JSON.stringify(hooks));
    // Codex skips, in silence, a hook that the user has not marked as trusted.
    flags.push("--dangerously-bypass-hook-trust");
  }
  const result = await run(CODEX, ["exec", ...flags, ...args], {
    cwd,
    env: { ...env, CODEX_HOME: home, SCRIPTED_KEY: "dummy" },
  });
  api.close();
  return { ...result, api, env, home, events: parseLines(result.stdout) };
}

/** Has real Codex run one call. Gives the output that the model is sent, and how long the model waited for it. */
export async function callCodex(cwd, { name, input }) {
  const item = name === "apply_patch" ? customCall("call", name, input.input) : functionCall("call", name, input);
  const { api, stderr } = await codex([[item]], { cwd });
  if (api.requests.length < 2) throw new Error(`Codex sent no output: ${stderr}`);
  return { output: outputOf(api.requests[1], "call"), ms: api.times[1] - api.times[0] };
}
