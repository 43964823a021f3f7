import { isRecord, own } from "../../json/record";
import type { AgentTrial, Diagnosis, TrialMachine } from "../agent-trial";
import { editCommand, foldersAround } from "../settings-files";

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
    const forced = forcedRoute(run);
    if (forced)
      return {
        cause: `It was not tried: ${forced} says where requests go, and no flag overrides that, so a trial could spend tokens.`,
        fix: "Start Codex, and ask it for a call that your policy denies.",
      };
    const provider = `{name="toolpact doctor",base_url="${run.url}/v1",env_key="${KEY_VARIABLE}",wire_api="responses"}`;
    // In older versions the default profile's provider beats the one at the top. Version 0.177.3 refuses such a profile.
    const profile = own(run.readToml(`${run.folder}/config.toml`), "profile");
    const overrides = [
      ...(profile ? [`profiles={${JSON.stringify(profile)}={model_provider="${PROVIDER}"}}`] : []),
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

  diagnose: (machine, output) =>
    refusedConfig(machine, output) ?? hooksSwitchedOff(machine) ?? untrustedHook(machine, output),
};

/** A file that beats the flags and the environment, and names a provider or sends loopback through a proxy. */
function forcedRoute({ folder, readText, readToml }: TrialMachine): string | undefined {
  const managed = ["/etc/codex/managed_config.toml", `${folder}/managed_config.toml`].find((file) =>
    ["model_provider", "profile"].some((key) => own(readToml(file), key)),
  );
  const exemptions = readText(`${folder}/.env`)?.match(/^\s*(export\s+)?no_proxy\s*=.*/gim) ?? [];
  const hasProxy = /^\s*(export\s+)?(http|all)_proxy\s*=/im.test(readText(`${folder}/.env`) ?? "");
  const proxiesLoopback = hasProxy && exemptions.some((line) => !line.includes("127.0.0.1"));
  return managed ?? (proxiesLoopback ? `${folder}/.env` : undefined);
}

function refusedConfig({ folder, readToml }: TrialMachine, output: string): Diagnosis | undefined {
  const file = `${folder}/config.toml`;
  if (output.includes("legacy `profile"))
    return { cause: `Codex does not start with a "profile" in ${file}.`, fix: editCommand(file) };
  return readToml(file) ? undefined : { cause: `${file} is not valid TOML.`, fix: editCommand(file) };
}

function hooksSwitchedOff({ cwd, folder, readToml }: TrialMachine): Diagnosis | undefined {
  const usersFile = `${folder}/config.toml`;
  const projectFiles = foldersAround(cwd).map((one) => `${one}/.codex/config.toml`);
  for (const file of [usersFile, ...projectFiles, "/etc/codex/config.toml", "/etc/codex/requirements.toml"]) {
    const config = readToml(file);
    const name = ["hooks", "codex_hooks"].find((feature) => own(own(config, "features"), feature) === false);
    const fix = file === usersFile && name === "hooks" ? "codex features enable hooks" : editCommand(file);
    if (name) return { cause: `features.${name} is false in ${file}.`, fix };
    if (own(config, "allow_managed_hooks_only") === true)
      return { cause: `allow_managed_hooks_only in ${file} switches toolpact's hook off.`, fix };
  }
  return undefined;
}

/** Only Codex can tell whether a hash is right, so a hook that is there and did not run is taken to be untrusted. */
function untrustedHook({ folder, readJson, readToml }: TrialMachine, output: string): Diagnosis | undefined {
  const entries = own(own(readJson(`${folder}/hooks.json`), "hooks"), "PreToolUse");
  const index = Array.isArray(entries) ? entries.findIndex((entry) => JSON.stringify(entry).includes("toolpact")) : -1;
  // Codex prints this line when it has ended a turn, which shows that nothing else kept it from running.
  if (index < 0 || !output.includes("tokens used")) return undefined;
  const states = own(own(readToml(`${folder}/config.toml`), "hooks"), "state");
  const isDisabled = Object.entries(isRecord(states) ? states : {}).some(
    ([key, state]) => key.includes(`:pre_tool_use:${index}:`) && own(state, "enabled") === false,
  );
  if (isDisabled)
    return {
      cause: `toolpact's hook has "enabled = false" in ${folder}/config.toml.`,
      fix: "Start codex, and enable the hook with /hooks",
    };
  return { cause: "Codex does not trust toolpact's hook, and skips it in silence.", fix: "$INSTALL" };
}
