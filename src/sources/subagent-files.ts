import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { HistoryFormat, SubagentFile, TranscriptFolder } from "../history/history-format";
import { readJsonFile } from "../io/json-document";
import type { JsonObject } from "../json/record";

/** The subagents' own files that any of the formats finds for a transcript. */
export function subagentFiles(
  transcript: string,
  entries: readonly JsonObject[],
  formats: readonly HistoryFormat[],
): SubagentFile[] {
  const at = (path: string) => join(dirname(transcript), path);
  const folder: TranscriptFolder = {
    transcript: basename(transcript),
    list: (path) => (existsSync(at(path)) ? readdirSync(at(path)).sort() : []),
    readJson: (path) => (existsSync(at(path)) ? readJsonFile(at(path)) : undefined),
  };
  const found = formats.flatMap((format) => format.subagents?.(entries, folder) ?? []);
  const byPath = new Map(found.map((file) => [at(file.path), file]));
  return Array.from(byPath, ([path, file]) => ({ ...file, path }));
}
