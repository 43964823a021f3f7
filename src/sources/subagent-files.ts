import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Entry } from "../conversation/entry";
import { readJsonFile } from "../io/json-document";
import { nonEmpty, own } from "../json/record";

/** A subagent's own transcript. */
export interface SubagentFile {
  path: string;
  agent: string;
  /** The id of the call that started it, if that is on record. */
  startedBy(): string | undefined;
}

/** They are in `SESSION/subagents/`, or `NAME.subagents/` for a copy; older versions keep them beside the transcript. */
export function subagentFiles(transcript: string, entries: readonly Entry[]): SubagentFile[] {
  return pathsOf(transcript, entries).map((path) => {
    const meta = path.replace(/\.jsonl$/, ".meta.json");
    return {
      path,
      agent: basename(path, ".jsonl").slice("agent-".length),
      startedBy: () => (existsSync(meta) ? nonEmpty(own(readJsonFile(meta), "toolUseId")) : undefined),
    };
  });
}

function pathsOf(path: string, entries: readonly Entry[]): string[] {
  const folder = dirname(path);
  const isName = (name: unknown): name is string => typeof name === "string" && /^[\w-]+$/.test(name);
  const stem = basename(path).split(".")[0]!;
  const names = new Set([stem, entries.find(({ sessionId }) => sessionId)?.sessionId].filter(isName));
  const folders = [
    ...[...names].map((name) => join(folder, name, "subagents")),
    join(folder, `${stem}.subagents`),
  ].filter(existsSync);
  const inFolders = folders.flatMap((one) =>
    readdirSync(one)
      .filter((file) => /^agent-.*\.jsonl$/.test(file))
      .sort()
      .map((file) => join(one, file)),
  );
  const agents = new Set(entries.map((entry) => own(entry.toolUseResult, "agentId")).filter(isName));
  return inFolders.length > 0
    ? inFolders
    : [...agents].map((agent) => join(folder, `agent-${agent}.jsonl`)).filter(existsSync);
}
