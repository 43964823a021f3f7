import { parse } from "jsonc-parser";
import { nonEmpty, own } from "../../json/record";
import type { AgentSessions, SessionMachine } from "../agent-sessions";
import { CONFIG_FILES, foldersUpFrom } from "./config-files";

/** The model that the settings name, from the place that counts most. */
function configuredModel({ folder, home, env, read }: SessionMachine, cwd: string): string | undefined {
  const filesIn = (one: string | undefined) => (one ? CONFIG_FILES.toReversed().map((name) => `${one}/${name}`) : []);
  // Only the user's own folder has a `config.json` that is OpenCode's.
  const namedFilesIn = (one: string | undefined) => filesIn(one).filter((file) => !file.endsWith("/config.json"));
  const around = foldersUpFrom(cwd);
  const files = [
    ...[env.OPENCODE_CONFIG_DIR, ...[...around, home].map((one) => `${one}/.opencode`), ...around].flatMap(
      namedFilesIn,
    ),
    ...(env.OPENCODE_CONFIG ? [env.OPENCODE_CONFIG] : []),
    ...filesIn(folder),
  ];
  const texts = [env.OPENCODE_CONFIG_CONTENT, ...files.map((file) => read(file))];
  const named = texts.map((text) => nonEmpty(own(parse(text ?? ""), "model"))).find(Boolean);
  return named?.replace(/\{env:([^}]+)\}/g, (_, name: string) => env[name] ?? "");
}

/** The model that was last chosen in OpenCode's own list. */
function recentModel({ home, env, read }: SessionMachine): string | undefined {
  const state: unknown = parse(read(`${env.XDG_STATE_HOME || `${home}/.local/state`}/opencode/model.json`) ?? "");
  const last = own(own(state, "recent"), "0");
  const names = [own(last, "providerID"), own(last, "modelID")];
  return names.every(nonEmpty) ? names.join("/") : undefined;
}

/** OpenCode keeps its sessions in a database, so a new one waits in a file until `opencode import` takes it in. */
export const sessions: AgentSessions = {
  model: (machine, cwd) => configuredModel(machine, cwd) ?? recentModel(machine),
  place({ id }, { home, env }) {
    const file = `${env.XDG_DATA_HOME || `${home}/.local/share`}/opencode/imports/${id}.json`;
    return { file, importCommand: ["opencode", "import", file], resume: ["opencode", "--session", id] };
  },
};
