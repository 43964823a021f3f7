import type { SubagentFile, TranscriptFolder } from "../../history/history-format";
import { nonEmpty, own, type JsonObject } from "../../json/record";

const FILE = /^agent-(.*)\.jsonl$/;

/** They are in `SESSION/subagents/`, or `NAME.subagents/` for a copy; older versions keep them beside the transcript. */
export function subagents(entries: readonly JsonObject[], folder: TranscriptFolder): SubagentFile[] {
  function filesIn(path: string): SubagentFile[] {
    return folder.list(path).flatMap((file) => {
      const agent = FILE.exec(file)?.[1];
      if (agent === undefined) return [];
      const startedBy = () => nonEmpty(own(folder.readJson(`${path}/agent-${agent}.meta.json`), "toolUseId"));
      return { path: `${path}/${file}`, agent, startedBy };
    });
  }

  const stem = folder.transcript.split(".")[0]!;
  const sessions = new Set([stem, entries.find(({ sessionId }) => sessionId)?.sessionId].filter(isName));
  const inFolders = [...Array.from(sessions, (name) => `${name}/subagents`), `${stem}.subagents`].flatMap(filesIn);
  if (inFolders.length > 0) return inFolders;
  const started = new Set(entries.map((entry) => own(entry.toolUseResult, "agentId")).filter(isName));
  const beside = started.size > 0 ? filesIn(".") : [];
  return [...started].flatMap((id) => beside.filter(({ agent }) => agent === id));
}

function isName(name: unknown): name is string {
  return typeof name === "string" && /^[\w-]+$/.test(name);
}
