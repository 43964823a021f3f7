import type { AgentTrial } from "../agent-trial";

const PROVIDER = "toolpact_doctor";
const KEY_VARIABLE = "TOOLPACT_DOCTOR_KEY";

/** How `doctor` runs Codex CLI. */
export const trial: AgentTrial = {
  api: "responses",
  ask: "Codex's hooks can't ask, so the call is denied.",

  shellCall(command, offered) {
    if (offered.includes("exec_command")) return { name: "exec_command", input: { cmd: command, login: false } };
    if (offered.includes("shell_command")) return { name: "shell_command", input: { command, login: false } };
    // In code mode, which most models have, the model reaches its tools through JavaScript.
    return {
      name: "exec",
      input: `text(await tools.exec_command(${JSON.stringify({ cmd: command, login: false })}));`,
    };
  },

  launch(run) {
    const provider = `{name="toolpact doctor",base_url="${run.url}/v1",env_key="${KEY_VARIABLE}",wire_api="responses"}`;
    const overrides = [
      `model_provider="${PROVIDER}"`,
      `model_providers.${PROVIDER}=${provider}`,
      // The user's login is then neither read nor refreshed.
      'cli_auth_credentials_store="ephemeral"',
      `chatgpt_base_url="${run.url}"`,
      "check_for_update_on_startup=false",
      "analytics.enabled=false",
      "notify=[]",
      ...["exporter", "trace_exporter", "metrics_exporter"].map((kind) => `otel.${kind}="none"`),
      // These ask OpenAI's servers, or would have the scripted model rewrite the user's memories.
      ...["plugins", "apps", "memories"].map((feature) => `features.${feature}=false`),
    ];
    return {
      args: [
        ...["exec", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only"],
        ...overrides.flatMap((override) => ["--config", override]),
        run.prompt,
      ],
      env: {
        [KEY_VARIABLE]: run.key,
        OPENAI_API_KEY: undefined,
        CODEX_API_KEY: undefined,
        CODEX_ACCESS_TOKEN: undefined,
      },
    };
  },
};
