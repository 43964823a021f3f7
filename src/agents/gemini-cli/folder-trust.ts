import { isRecord } from "../../json/record";
import type { SetupMachine } from "../agent-setup";
import type { Diagnosis } from "../agent-trial";
import { settingIn, settingsFiles } from "./settings";

const DISTRUSTING_VARIABLES = { GEMINI_RESTRICTED_MODE: "true", GEMINI_CLI_TRUST_WORKSPACE: "false" };

/** The file in which Gemini CLI records the folders that it trusts. */
export function trustFile({ env, folder }: SetupMachine): string {
  return env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || `${folder}/trustedFolders.json`;
}

/** Says so if Gemini CLI does not trust the session's folder. It then loads no hook from any settings. */
export function distrust(machine: SetupMachine): Diagnosis | undefined {
  const cause = `Gemini CLI does not trust ${machine.cwd}, and loads no hook there.`;
  for (const [name, value] of Object.entries(DISTRUSTING_VARIABLES))
    if (machine.env[name] === value) return { cause, fix: `Unset ${name}.` };
  if (machine.env.GEMINI_CLI_TRUST_WORKSPACE === "true") return undefined;

  // A project's own settings have no say in whether it is trusted.
  const { system, user, defaults } = settingsFiles(machine);
  const [enabled] = settingIn(machine, [...system, user, ...defaults], "security.folderTrust.enabled");
  if (enabled?.value === false || isListedAsTrusted(machine)) return undefined;
  const entry = `${JSON.stringify(machine.cwd)}: "TRUST_FOLDER"`;
  return { cause, fix: `Start \`gemini\` there and trust the folder, or put ${entry} in ${trustFile(machine)}.` };
}

/** Of the rules that cover the folder, the one with the longest path decides. */
function isListedAsTrusted(machine: SetupMachine): boolean {
  const rules = machine.readJson(trustFile(machine));
  if (!isRecord(rules)) return false;
  const covering = Object.keys(rules).filter((path) => {
    const folder = rules[path] === "TRUST_PARENT" ? path.replace(/[^/]+\/*$/, "") : path;
    return `${machine.cwd}/`.startsWith(machine.realPath(folder).replace(/\/?$/, "/"));
  });
  const [longest] = covering.sort((a, b) => b.length - a.length);
  return longest !== undefined && (rules[longest] === "TRUST_FOLDER" || rules[longest] === "TRUST_PARENT");
}
