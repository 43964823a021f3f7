import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { openFile } from "../formats/history/open-history";
import { isHookEvent, slimEvent } from "../formats/hook-log";
import { readJsonFile } from "../io/json-document";
import { forEachObject } from "../formats/read-events";
import { TextSource } from "../io/text-source";
import { nonEmpty, obtain, own } from "../json/record";
import type { Pairer } from "../pairing/pairer";
import { findFaults, type Finding } from "../repair/run-rules";
import { InputError } from "../text/input-error";
import { threadsOfHistory, type Located } from "./from-history";
import { threadsOfHookLog } from "./from-hook-log";
import { MAX_TEXT, type Thread } from "./recording";

type Report = (message: string) => void;

/** A file's main thread and then its subagents', with those that are in files of their own. */
export function readThreads(source: TextSource, pairer: Pairer, report: Report): Thread[] {
  const { threads, records } = readFile(source, pairer, report);
  for (const file of subagentFiles(source.path, records)) {
    try {
      const meta = file.replace(/\.jsonl$/, ".meta.json");
      const startedBy = existsSync(meta) ? nonEmpty(own(readJsonFile(meta), "toolUseId")) : undefined;
      threads.push({
        ...readFile(new TextSource(file), pairer, report).threads[0]!,
        agent: basename(file, ".jsonl").slice("agent-".length),
        startedBy,
      });
    } catch (error) {
      if (!InputError.is(error)) throw error;
      report(`${error.message}; this subagent is left out`);
    }
  }
  return threads;
}

function readFile(source: TextSource, pairer: Pairer, report: Report): { threads: Thread[]; records: Located[] } {
  const records: Located[] = [];
  forEachObject(source, report, (value, line) => records.push({ line, value: slimEvent(value, MAX_TEXT) }));
  const values = records.map(({ value }) => value);
  if (values.slice(0, 2).some(isHookEvent)) return { threads: threadsOfHookLog(values, pairer), records: [] };
  const opened = openFile(source);
  const findings = new Map<number, Finding[]>();
  for (const finding of findFaults(opened)) {
    // The items of a list are numbered from 1, as lines are.
    const line = Number(/\d+/.exec(finding.location)) + Number(!finding.location.startsWith("line"));
    obtain(findings, line, () => []).push(finding);
  }
  return { threads: threadsOfHistory(records, opened.history.format, pairer, findings), records };
}

/** In `SESSION/subagents/`, or `NAME.subagents/` for a copy; older versions have them beside the transcript. */
function subagentFiles(path: string, records: readonly Located[]): string[] {
  const folder = dirname(path);
  const isName = (name: unknown): name is string => typeof name === "string" && /^[\w-]+$/.test(name);
  const stem = basename(path).split(".")[0]!;
  const names = new Set([stem, records.find(({ value }) => value.sessionId)?.value.sessionId].filter(isName));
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
  const agents = new Set(records.map(({ value }) => own(value.toolUseResult, "agentId")).filter(isName));
  return inFolders.length > 0
    ? inFolders
    : [...agents].map((agent) => join(folder, `agent-${agent}.jsonl`)).filter(existsSync);
}
