import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { geminiApi } from "./gemini-api.mjs";
import { environment, run } from "./programs.mjs";
import { E2E } from "./project.mjs";

export const GEMINI = join(E2E, "node_modules/@google/gemini-cli/bundle/gemini.js");

export const OFFLINE = {
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

/** One headless run of the real Gemini CLI, which approves every call, against a script. `settings` are the user's. */
export async function geminiCli(script, { cwd, settings }) {
  const api = await geminiApi(script);
  const env = environment(undefined, {
    GEMINI_API_KEY: "dummy",
    GOOGLE_GEMINI_BASE_URL: api.url,
    GEMINI_CLI_TRUST_WORKSPACE: "true",
    GEMINI_CLI_NO_RELAUNCH: "true",
  });
  mkdirSync(join(env.HOME, ".gemini"));
  writeFileSync(join(env.HOME, ".gemini/settings.json"), JSON.stringify({ ...OFFLINE, ...settings }));
  const args = ["--model", "gemini-2.5-pro", "--approval-mode", "yolo", "--prompt", "go"];
  const result = await run(process.execPath, [GEMINI, ...args], { cwd, env });
  api.close();
  return { ...result, api };
}
