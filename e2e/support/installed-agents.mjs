// Claude Code and Codex as `checkInstalled` and `userMachine` take them.
import { CODEX } from "./codex.mjs";
import { CLAUDE, run } from "./programs.mjs";
import { functionCall, responsesApi } from "./responses-api.mjs";
import { scriptedApi, use } from "./scripted-api.mjs";

/** One of the versions of Claude Code in `CLAUDE`. */
export const claudeCode = (version) => ({
  name: "claude-code",
  version,
  program: "claude",
  command: CLAUDE[version].endsWith(".js") ? [process.execPath, CLAUDE[version]] : [CLAUDE[version]],
  env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1" },
  state: /^\.claude(\.json$|\/(backups|plugins)\/)/,
  async run({ machine, cwd, commands }) {
    const api = await scriptedApi(commands.map((command, index) => [use(`call${index}`, "Bash", { command })]));
    const env = { ...machine.env, ANTHROPIC_BASE_URL: api.url, ANTHROPIC_API_KEY: "dummy" };
    await run(machine.program, ["-p", "go", "--permission-mode", "default", "--allowedTools", "Bash"], { cwd, env });
    api.close();
  },
});

export const codexCli = {
  name: "codex",
  version: "0.177.3",
  program: "codex",
  command: [CODEX],
  state:
    /^\.codex\/(tmp\/|skills\/\.system\/|\.sandbox_migration$|installation_id$|(logs|state|goals|memories|queue)_\d+\.sqlite)/,
  async run({ machine, cwd, commands }) {
    const api = await responsesApi(
      commands.map((cmd, index) => [functionCall(`call${index}`, "exec_command", { cmd })]),
    );
    const settings = [
      'model="gpt-5.5"',
      'model_provider="scripted"',
      `model_providers.scripted={name="scripted",base_url="${api.url}",env_key="KEY",wire_api="responses"}`,
      "analytics.enabled=false",
      "features.plugins=false",
      "features.apps=false",
    ];
    const args = ["exec", "--sandbox", "workspace-write", ...settings.flatMap((one) => ["-c", one]), "go"];
    await run(machine.program, args, { cwd, env: { ...machine.env, KEY: "dummy" } });
    api.close();
  },
};
