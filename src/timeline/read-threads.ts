import type { Toolpact } from "../container/create-toolpact";
import { TextSource } from "../io/text-source";
import { nameOfRecording, openRecording } from "../sources/open-recording";
import { shortenStrings, tornLineWarnings } from "../sources/read-events";
import { subagentFiles } from "../sources/subagent-files";
import { InputError } from "../text/input-error";
import { threadsOfHistory } from "./from-history";
import { threadsOfHookLog } from "./from-hook-log";
import { MAX_TEXT, type Thread } from "./recording";

type Report = (message: string) => void;

/** What a file holds, or the files of a split log. */
export interface Conversations {
  /** For each conversation, its main thread and then its subagents'. */
  conversations: Thread[][];
  /** Says so if it is a log with results but no calls. */
  lackOfCalls?: string;
}

/** Reads a recording, with the subagents that have files of their own. */
export function readThreads(sources: readonly TextSource[], toolpact: Toolpact, report: Report): Conversations {
  const read = readFiles(sources, toolpact, report);
  const [threads = []] = read.conversations;
  for (const { path, agent, startedBy } of subagentFiles(sources[0]!.path, threads[0]?.entries ?? [])) {
    try {
      const [main] = readFiles([new TextSource(path)], toolpact, report).conversations[0]!;
      threads.push({ ...main!, agent, startedBy: startedBy() });
    } catch (error) {
      if (!InputError.is(error)) throw error;
      report(`${error.message}; this subagent is left out`);
    }
  }
  return read;
}

function readFiles(sources: readonly TextSource[], toolpact: Toolpact, report: Report): Conversations {
  const { pairer } = toolpact;
  const opened = openRecording(sources, toolpact, report);
  if (opened.kind === "log") {
    const events = Array.from(opened.events, ({ event }) => shortenStrings(event, MAX_TEXT));
    return { conversations: [threadsOfHookLog(events, pairer)], lackOfCalls: opened.lackOfCalls() };
  }
  const conversations = Array.from(opened.histories, (history) => {
    const threads = threadsOfHistory(history, pairer);
    for (const warning of tornLineWarnings(nameOfRecording(sources), history.lines?.tornLines)) report(warning);
    return threads;
  });
  return { conversations };
}
