import { nonEmpty, own } from "../../json/record";
import { fromFolder } from "../../text/file-path";
import type { AgentSessions, SessionMachine } from "../agent-sessions";

/** Where pi keeps its sessions. */
export const sessions: AgentSessions = {
  place({ id, cwd, time }, machine) {
    const slug = `--${cwd.replace(/^[/\\]/, "").replace(/[/\\:]/g, "-")}--`;
    const folder = chosenFolder(cwd, machine) ?? `${machine.folder}/sessions/${slug}`;
    const file = `${folder}/${new Date(time).toISOString().replace(/[:.]/g, "-")}_${id}.jsonl`;
    return { file, resume: ["pi", "--session", file] };
  },
};

/** The one folder for all sessions, if the environment or the settings name one. */
function chosenFolder(cwd: string, { env, folder, home, read }: SessionMachine): string | undefined {
  const chosen =
    nonEmpty(env.PI_CODING_AGENT_SESSION_DIR) ??
    sessionDirIn(read(`${cwd}/.pi/settings.json`)) ??
    sessionDirIn(read(`${folder}/settings.json`));
  if (chosen === undefined) return undefined;
  return /^~($|[/\\])/.test(chosen) ? home + chosen.slice(1) : fromFolder(cwd, chosen);
}

function sessionDirIn(settings = "{}"): string | undefined {
  try {
    return nonEmpty(own(JSON.parse(settings), "sessionDir"));
  } catch {
    // pi too goes on without settings that it can't parse.
    return undefined;
  }
}
