import { isRecord, own } from "../../json/record";
import type { AgentTrial, Diagnosis, TrialMachine } from "../agent-trial";
import { editCommand, foldersAround } from "../settings-files";

const MANAGED_FOLDERS = ["/etc/claude-code", "/Library/Application Support/ClaudeCode", "C:/Program Files/ClaudeCode"];
const PROVIDERS = ["BEDROCK", "VERTEX", "FOUNDRY", "MANTLE", "GATEWAY", "ANTHROPIC_AWS", "ANTHROPIC_GOOGLE_CLOUD"].map(
  (provider) => `CLAUDE_CODE_USE_${provider}`,
);
/** The variables that say where requests go, or who sends them. */
const ROUTES = /^ANTHROPIC_(?!.*MODEL)|^CLAUDE_.*(OAUTH|GATEWAY|_URL$|_TOKEN$|_FILE_DESCRIPTOR$|_SOCKET$)|_PROXY$/i;
/** With one of these variables set, Claude Code runs none of the user's hooks. */
const WITHOUT_HOOKS = ["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"];

interface Settings {
  file: string;
  values: unknown;
}

/** How `doctor` runs Claude Code. */
export const trial: AgentTrial = {
  api: "messages",
  ask: "Claude Code asks you. With -p, the call is denied.",
  shellCall: (command, offered) => ({
    name: offered.includes("PowerShell") && !offered.includes("Bash") ? "PowerShell" : "Bash",
    input: { command },
  }),
  readCall: (file) => ({ name: "Read", input: { file_path: file } }),

  launch(run) {
    const { folder, scratch, sessionId } = run;
    const forced = managedSettings(run).find(
      ({ values }) => own(values, "apiKeyHelper") || variablesOf(values).some(isRoute),
    );
    if (forced)
      return {
        cause: `It was not tried: ${forced.file} says where requests go, and no flag overrides that, so a trial could spend tokens.`,
        fix: "Start Claude Code, and ask it for a call that your policy denies.",
      };

    const named = ownSettings(run).flatMap(({ values }) => variablesOf(values));
    const routes = [...PROVIDERS, ...named, ...Object.keys(run.env)].filter(isRoute);
    const scripted = {
      ANTHROPIC_BASE_URL: run.url,
      ANTHROPIC_API_KEY: run.key,
      NO_PROXY: "127.0.0.1",
      no_proxy: "127.0.0.1",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_ENABLE_TELEMETRY: "0",
      DISABLE_AUTOUPDATER: "1",
      CLAUDE_CODE_TMPDIR: scratch,
      ENABLE_CLAUDEAI_MCP_SERVERS: "false",
      // It would keep some tools out of the request.
      ENABLE_TOOL_SEARCH: "false",
    };
    // The `env` of settings beats the process's, and those given by a flag beat the user's and the project's.
    const env = { ...Object.fromEntries(routes.map((name) => [name, ""])), ...scripted };
    return {
      args: [
        ...["-p", run.prompt, "--settings", `${scratch}/settings.json`, "--add-dir", scratch],
        ...["--no-session-persistence", "--session-id", sessionId],
        ...["--permission-mode", "default", "--allowedTools", "Bash(echo:*)", "PowerShell(echo:*)"],
      ],
      // Version 2.1.63 won't start in a terminal that Claude Code opened, which it tells by CLAUDECODE.
      env: { ...Object.fromEntries(routes.map((name) => [name, undefined])), ...scripted, CLAUDECODE: undefined },
      files: { "settings.json": JSON.stringify({ env, apiKeyHelper: "" }) },
      leftovers: [
        `${folder}/session-env/${sessionId}`,
        `${folder}/debug/${sessionId}.txt`,
        `${folder}/debug/latest`,
        `${folder}/todos/${sessionId}-agent-${sessionId}.json`,
      ],
    };
  },

  diagnose(machine) {
    const managed = managedSettings(machine);
    const all = [...managed, ...ownSettings(machine)];
    const disabling = all.find(({ values }) => own(values, "disableAllHooks") !== undefined);
    if (disabling && own(disabling.values, "disableAllHooks") === true) return removal("disableAllHooks", disabling);
    const exclusive = managed.find(({ values }) => own(values, "allowManagedHooksOnly") === true);
    if (exclusive) return removal("allowManagedHooksOnly", exclusive);
    for (const name of WITHOUT_HOOKS) {
      const setting = all.find(({ values }) => isOn(own(own(values, "env"), name)));
      if (setting) return removal(name, setting);
      if (isOn(machine.env[name])) return { cause: `The variable ${name} switches hooks off.`, fix: `unset ${name}` };
    }
    return undefined;
  },
};

function removal(setting: string, { file }: Settings): Diagnosis {
  return {
    cause: `"${setting}" in ${file} switches toolpact's hook off.`,
    fix: `Remove "${setting}": ${editCommand(file)}`,
  };
}

function isRoute(variable: string): boolean {
  return PROVIDERS.includes(variable) || ROUTES.test(variable);
}

function isOn(value: unknown): boolean {
  return /^(1|true|yes|on)$/i.test(String(value));
}

function variablesOf(settings: unknown): string[] {
  const env = own(settings, "env");
  return isRecord(env) ? Object.keys(env) : [];
}

/** The project's and the user's settings, the strongest first. */
function ownSettings(machine: TrialMachine): Settings[] {
  const { cwd, folder, home, env } = machine;
  const inProject = [`${cwd}/.claude/settings.local.json`, `${cwd}/.claude/settings.json`];
  const ofUser = [`${folder}/settings.json`, `${env.CLAUDE_CONFIG_DIR || home}/.claude.json`];
  // The local settings of a repository's root may hold in its subfolders too.
  const above = foldersAround(cwd).map((one) => `${one}/.claude/settings.local.json`);
  return readAll(machine, [...inProject, ...ofUser, ...above]);
}

/** An administrator's settings, which beat all others. */
function managedSettings(machine: TrialMachine): Settings[] {
  const files = MANAGED_FOLDERS.flatMap((folder) => [
    `${folder}/managed-settings.json`,
    ...machine.list(`${folder}/managed-settings.d`).map((name) => `${folder}/managed-settings.d/${name}`),
  ]);
  return readAll(machine, [...files, `${machine.folder}/remote-settings.json`]);
}

function readAll(machine: TrialMachine, files: readonly string[]): Settings[] {
  return files.map((file) => ({ file, values: machine.readJson(file) }));
}
