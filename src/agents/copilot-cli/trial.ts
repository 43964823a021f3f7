import { parse } from "jsonc-parser";
import { own } from "../../json/record";
import { shellQuote } from "../../text/shell-quote";
import type { AgentTrial, TrialMachine } from "../agent-trial";
import { HOOK_FILE } from "./setup";

/** The variables that say where requests or telemetry go, or who sends them. */
const ROUTES = /^COPILOT_(PROVIDER|OTEL_)|^OTEL_|^(COPILOT_)?(GH|GITHUB)_TOKEN$/;
/** What a trial must not share with the user's folder: the records that a run adds to, and other model providers. */
const NOT_SHARED = /^(session-|logs$|command-history|providers\.json$)|\.lock$/;
const PROJECT_SETTINGS = [".github/copilot", ".claude"].flatMap((folder) => [
  `${folder}/settings.local.json`,
  `${folder}/settings.json`,
]);

/** How `doctor` runs GitHub Copilot CLI. */
export const trial: AgentTrial = {
  api: "chat-completions",
  ask: "Copilot CLI asks you. With -p, or on autopilot, the call is denied.",
  shellCall: (command, offered) => ({
    name: offered.includes("powershell") && !offered.includes("bash") ? "powershell" : "bash",
    input: { command, description: "Try the guard" },
  }),
  readCall: (path) => ({ name: "view", input: { path } }),

  launch(run) {
    // Every session is also noted in a database that all of them share, so the run gets a folder of its own.
    // The program rewrites its JSON files, so those are copied there, and the rest is linked.
    const files: Record<string, string> = {};
    const links: Record<string, string> = {};
    for (const name of run.list(run.folder).filter((one) => !NOT_SHARED.test(one))) {
      const text = name.endsWith(".json") ? run.readText(`${run.folder}/${name}`) : undefined;
      if (text === undefined) links[`copilot/${name}`] = `${run.folder}/${name}`;
      else files[`copilot/${name}`] = text;
    }
    const routes = Object.keys(run.env).filter((name) => ROUTES.test(name));
    return {
      args: ["--prompt", run.prompt, "--model", "scripted", "--allow-tool", "shell(echo)", "--add-dir", run.scratch],
      env: {
        ...Object.fromEntries(routes.map((name) => [name, undefined])),
        COPILOT_HOME: `${run.scratch}/copilot`,
        COPILOT_OFFLINE: "true",
        COPILOT_PROVIDER_BASE_URL: `${run.url}/v1`,
        COPILOT_PROVIDER_API_KEY: run.key,
        COPILOT_MODEL: "scripted",
      },
      files,
      links,
    };
  },

  diagnose(machine) {
    const valueIn = (file: string, setting: string) => own(parse(machine.readText(file) ?? ""), setting);
    const userSettings = `${machine.folder}/settings.json`;
    const inProject = PROJECT_SETTINGS.map((file) => `${repositoryOf(machine)}/${file}`);
    const disabling = [`${machine.folder}/${HOOK_FILE}`, ...inProject, userSettings].find(
      (file) => valueIn(file, "disableAllHooks") === true,
    );
    if (disabling)
      return {
        cause: `"disableAllHooks" in ${disabling} switches toolpact's hook off.`,
        fix: `Remove "disableAllHooks": \${EDITOR:-vi} ${shellQuote(disabling)}`,
      };
    if (own(valueIn(userSettings, "disabledHooks"), "0") === undefined) return undefined;
    return {
      cause: `"disabledHooks" in ${userSettings} may name toolpact's hook.`,
      fix: `Remove it from "disabledHooks": \${EDITOR:-vi} ${shellQuote(userSettings)}`,
    };
  },
};

/** The folder whose settings Copilot CLI takes as the project's. */
function repositoryOf({ cwd, list }: TrialMachine): string {
  const parts = cwd.split(/[\\/]/);
  const folders = parts.map((_, index) => parts.slice(0, parts.length - index).join("/"));
  return folders.find((folder) => list(folder).includes(".git")) ?? cwd;
}
