import { parse } from "jsonc-parser";
import { isRecord, own, type JsonObject } from "../../json/record";
import type { AgentTrial, Launch, TrialRun } from "../agent-trial";
import { CONFIG_FILES, foldersUpFrom } from "./config-files";

/** The name of both the scripted provider and the agent that uses it. */
const NAME = "toolpact-doctor";
const MODEL = `${NAME}/scripted`;
/** What OpenCode 1.19.5 makes in each folder of settings, for the package that plugins may import. */
const PACKAGE_FILES = [".gitignore", "package.json", "package-lock.json", "node_modules"];

/** `OPENCODE_CONFIG_CONTENT` overrides every file of the user's. What the user has put in it is kept. */
function configOf({ env, url, key }: TrialRun): JsonObject {
  const parsed: unknown = parse(env.OPENCODE_CONFIG_CONTENT ?? "");
  const users = isRecord(parsed) ? parsed : {};
  const provider = {
    npm: "@ai-sdk/anthropic",
    options: { baseURL: `${url}/v1`, apiKey: key },
    models: { scripted: {} },
  };
  // An agent's permissions come after the user's, and toolpact is asked before either.
  const agent = { mode: "primary", permission: { bash: "allow", read: "allow", external_directory: "allow" } };
  return {
    ...users,
    provider: { [NAME]: provider },
    // With no other provider, no title, summary or plugin can reach a model that is billed.
    enabled_providers: [NAME],
    model: MODEL,
    small_model: MODEL,
    agent: { ...(own(users, "agent") as JsonObject | undefined), [NAME]: agent },
    share: "disabled",
    snapshot: false,
  };
}

/** OpenCode 1.19.5 adds this line to each file of settings that it reads and that has none. */
function withSchema(text: string): string {
  return text.replace(/^\s*\{/, () => '{\n  "$schema": "https://opencode.ai/config.json",');
}

function launch(run: TrialRun): Launch {
  const { cwd, home, folder, env } = run;
  const around = foldersUpFrom(cwd);
  const ownFolders = [folder, ...[home, ...around].map((one) => `${one}/.opencode`)];
  if (env.OPENCODE_CONFIG_DIR) ownFolders.push(env.OPENCODE_CONFIG_DIR);
  const configs = [...ownFolders, ...around].flatMap((one) => CONFIG_FILES.map((name) => `${one}/${name}`));
  if (env.OPENCODE_CONFIG) configs.push(env.OPENCODE_CONFIG);
  return {
    // With a title given, no request is spent on making one.
    args: ["run", "--title", NAME, "--agent", NAME, "--model", MODEL, run.prompt],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(configOf(run)),
      OPENCODE_DB: ":memory:",
      // This stands in for the stored logins, so that none is refreshed or sent.
      OPENCODE_AUTH_CONTENT: "{}",
      OPENCODE_AUTO_SHARE: undefined,
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      BUN_RUNTIME_TRANSPILER_CACHE_PATH: "0",
      // OpenCode tries to install a package before it loads any plugin, and goes on when that fails.
      npm_config_offline: "true",
      npm_config_cache: `${run.scratch}/npm`,
    },
    leftovers: [
      ...ownFolders.flatMap((one) => PACKAGE_FILES.map((name) => `${one}/${name}`)),
      ...around.map((one) => `${one}/.git/opencode`),
    ],
    rewrites: { files: configs, isOwnChange: (before, after) => after === withSchema(before) },
  };
}

/** How `doctor` runs OpenCode 1.19.5. */
export const trial: AgentTrial = {
  api: "messages",
  ask: "An ask blocks the call, since OpenCode gives a plugin no way to ask.",
  launch,
  shellCall: (command) => ({ name: "bash", input: { command, description: "Check the guard" } }),
  readCall: (filePath) => ({ name: "read", input: { filePath } }),
  notes: () => ["opencode --pure is not guarded."],
};
