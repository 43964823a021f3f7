import { isRecord } from "../../json/record";
import type { AgentTrial, Diagnosis, Launch, TrialRun } from "../agent-trial";
import { trustFile } from "./folder-trust";
import { setting, settingIn, settingsFiles } from "./settings";

const API_KEY_LOGIN = "gemini-api-key";
/** The logins whose address and key the environment can replace. */
const REDIRECTED_LOGINS: readonly unknown[] = [API_KEY_LOGIN, "vertex-ai"];
/** What else in the user's folder bears on a call. */
const LINKED = ["policies", "extensions", ".env"];
/** Gemini CLI rewrites a file of settings that has one of these old keys. */
const OLD_KEYS =
  /"(disable(AutoUpdate|UpdateNag|FuzzySearch)|(dis|en)ableLoadingPhrases|approvalMode|plan|(codebaseInvestigator|cliHelpAgent)Settings)"/;

/** A headless run in a scratch home, which has a copy of the user's settings and takes the session and `projects.json`. */
export const trial: AgentTrial = {
  api: "gemini",
  ask: "The call is denied, since Gemini CLI has no safe way for a hook to ask.",
  launch: (run) => forcedLogin(run) ?? launch(run),
  shellCall: (command) => ({ name: "run_shell_command", input: { command } }),
  readCall: (file) => ({ name: "read_file", input: { file_path: file } }),
  notes: () => ["`gemini --acp`, which editors start, is not guarded: it runs no hook for a tool call."],
};

function launch(run: TrialRun): Launch {
  const yoloIsBarred = setting(run, "security.disableYoloMode").some(({ value }) => value === true);
  const approval = yoloIsBarred ? ["--allowed-tools", "run_shell_command"] : ["--approval-mode", "yolo"];
  return {
    // With no model named, Gemini CLI first asks the API to choose one.
    args: ["--model", "gemini-2.5-pro", ...approval, "--include-directories", run.scratch, "--prompt", run.prompt],
    env: {
      GEMINI_CLI_HOME: `${run.scratch}/home`,
      GEMINI_CLI_TRUSTED_FOLDERS_PATH: trustFile(run),
      GEMINI_CLI_NO_RELAUNCH: "true",
      GEMINI_CLI_AUTH_OVERRIDE: undefined,
      GEMINI_TELEMETRY_ENABLED: "false",
      GEMINI_API_KEY: run.key,
      GOOGLE_API_KEY: run.key,
      GOOGLE_GEMINI_BASE_URL: run.url,
      GOOGLE_VERTEX_BASE_URL: run.url,
      // A `.env` file fills in only the variables that are absent, so these are empty instead.
      GEMINI_CLI_CUSTOM_HEADERS: "",
      HTTP_PROXY: "",
      HTTPS_PROXY: "",
      http_proxy: "",
      https_proxy: "",
    },
    files: { "home/.gemini/settings.json": offlineSettings(run) },
    links: Object.fromEntries(LINKED.map((name) => [`home/.gemini/${name}`, `${run.folder}/${name}`])),
    rewrites: {
      files: [settingsFiles(run).project],
      isOwnChange: (before) => OLD_KEYS.test(before),
    },
  };
}

/** The user's settings, with an API key as the login and no reports to Google. */
function offlineSettings(run: TrialRun): string {
  const { user } = settingsFiles(run);
  const settings = run.readJson(user);
  // Gemini CLI says best what is wrong with a broken file.
  if (!isRecord(settings)) return run.readText(user) ?? "{}";
  const security = isRecord(settings.security) ? settings.security : {};
  return JSON.stringify({
    ...settings,
    security: { ...security, auth: { selectedType: API_KEY_LOGIN } },
    privacy: { usageStatisticsEnabled: false },
  });
}

/** The project's and the administrator's settings overrule the copy, and a Google login would reach Google. */
function forcedLogin(run: TrialRun): Diagnosis | undefined {
  const { system, project } = settingsFiles(run);
  const forced = settingIn(run, [...system, project], "security.auth.selectedType").find(
    ({ value }) => !REDIRECTED_LOGINS.includes(value),
  );
  if (!forced) return undefined;
  return {
    cause: `${forced.file} selects a login that can't be sent to a scripted API, so Gemini CLI was not tried.`,
    fix: "Run doctor in a folder where only your user settings give security.auth.selectedType.",
  };
}
