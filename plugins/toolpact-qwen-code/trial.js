// How `doctor` runs Qwen Code 0.24.4.
const { dirname, join } = require("node:path");

const SYSTEM_FOLDERS = { darwin: "/Library/Application Support/QwenCode", win32: "C:\\ProgramData\\qwen-code" };
/** The files of the user's folder that decide whether a hook runs. */
const USER_FILES = ["settings.json", "trustedFolders.json", ".env"];
/** With one of these variables set, Qwen Code runs no hook. */
const WITHOUT_HOOKS = ["QWEN_CODE_SIMPLE", "QWEN_CODE_SAFE_MODE"];
const MODEL = "toolpact-scripted";

/** Settings that leave the scripted API as the only one. */
const OFFLINE = {
  modelProviders: {},
  modelFallbacks: "",
  fastModel: "",
  advisorModel: "",
  proxy: "",
  memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
};

/** @type {import("toolpact").AgentTrial} */
module.exports = {
  api: "chat-completions",
  ask: "Qwen Code asks you. With -p, and in a background agent, the call is denied.",
  shellCall: (command) => ({ name: "run_shell_command", input: { command } }),
  readCall: (file) => ({ name: "read_file", input: { file_path: file } }),

  launch(run) {
    const { system, project, defaults } = settingsFiles(run);
    // Qwen Code rewrites its settings as it starts, and records each session's usage beside them. So it gets a copy.
    const copies = USER_FILES.map((name) => [`home/${name}`, run.readText(join(run.folder, name))]);
    return {
      args: [
        ...[
          "--auth-type",
          "openai",
          "--model",
          MODEL,
          "--openai-base-url",
          `${run.url}/v1`,
          "--openai-api-key",
          run.key,
        ],
        ...["--approval-mode", "default", "--allowed-tools", "run_shell_command", "--include-directories", run.scratch],
        ...["--chat-recording=false", "--prompt", run.prompt],
      ],
      env: {
        QWEN_HOME: join(run.scratch, "home"),
        QWEN_RUNTIME_DIR: join(run.scratch, "home"),
        QWEN_CODE_SYSTEM_SETTINGS_PATH: join(run.scratch, "system.json"),
        QWEN_CODE_SYSTEM_DEFAULTS_PATH: defaults,
        NO_PROXY: "127.0.0.1",
      },
      files: {
        ...Object.fromEntries(copies.filter(([, text]) => text !== undefined)),
        // The system's settings beat the user's and the project's.
        "system.json": JSON.stringify({ ...run.readJson(system), ...OFFLINE }),
      },
      rewrites: { files: [project, defaults], isOwnChange: differsOnlyInVersion },
    };
  },

  diagnose(machine) {
    const variable = WITHOUT_HOOKS.find((name) => /^(1|true|yes|on)$/i.test(machine.env[name] ?? ""));
    if (variable) return { cause: `The variable ${variable} switches hooks off.`, fix: `unset ${variable}` };

    const disablesHooks = (file) => machine.readJson(file)?.disableAllHooks;
    const strongest = Object.values(settingsFiles(machine)).find((file) => disablesHooks(file) !== undefined);
    if (!strongest || !disablesHooks(strongest)) return undefined;
    return {
      cause: `"disableAllHooks" in ${strongest} switches toolpact's hook off.`,
      fix: `Remove "disableAllHooks" from that file.`,
    };
  },

  notes: () => ["Qwen Code runs no hook under --bare or --safe-mode."],
};

/** The files of settings, the strongest first. */
function settingsFiles({ cwd, folder, env }) {
  const systemFolder = SYSTEM_FOLDERS[process.platform] ?? "/etc/qwen-code";
  const system = env.QWEN_CODE_SYSTEM_SETTINGS_PATH || join(systemFolder, "settings.json");
  return {
    system,
    project: join(cwd, ".qwen/settings.json"),
    user: join(folder, "settings.json"),
    defaults: env.QWEN_CODE_SYSTEM_DEFAULTS_PATH || join(dirname(system), "system-defaults.json"),
  };
}

/** Qwen Code puts its `$version` in each file of settings that it reads, and lays the file out anew. */
function differsOnlyInVersion(before, after) {
  const contentOf = (text) => text.replace(/"\$version"\s*:\s*\d+|[\s,]/g, "");
  return contentOf(before) === contentOf(after);
}
