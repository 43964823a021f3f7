import type { Toolpact } from "../container/create-toolpact";
import { TextSource } from "../io/text-source";
import { openSource } from "../sources/open-source";
import { eventsOfLog, shortenStrings, tornLineWarnings } from "../sources/read-events";
import { subagentFiles } from "../sources/subagent-files";
import { InputError } from "../text/input-error";
import { threadsOfHistory } from "./from-history";
import { threadsOfHookLog } from "./from-hook-log";
import { MAX_TEXT, type Thread } from "./recording";

type Report = (message: string) => void;

/** For each conversation of a file, its main thread and then its subagents', with those in files of their own. */
export function readThreads(source: TextSource, toolpact: Toolpact, report: Report): Thread[][] {
  const conversations = readFile(source, toolpact, report);
  const [threads = []] = conversations;
  for (const { path, agent, startedBy } of subagentFiles(source.path, threads[0]?.entries ?? [])) {
    try {
      const [main] = readFile(new TextSource(path), toolpact, report)[0]!;
      threads.push({ ...main!, agent, startedBy: startedBy() });
    } catch (error) {
      if (!InputError.is(error)) throw error;
      report(`${error.message}; this subagent is left out`);
    }
  }
  return conversations;
}

function readFile(source: TextSource, toolpact: Toolpact, report: Report): Thread[][] {
  const { pairer } = toolpact;
  const opened = openSource(source, toolpact);
  if (opened.kind === "log") {
    const events = Array.from(eventsOfLog(opened, toolpact, source.name), (event) => shortenStrings(event, MAX_TEXT));
    for (const warning of tornLineWarnings(source.name, opened.tornLines)) report(warning);
    return [threadsOfHookLog(events, pairer)];
  }
  return Array.from(opened.histories, (history) => {
    const threads = threadsOfHistory(history, pairer);
    for (const warning of tornLineWarnings(source.name, history.lines?.tornLines)) report(warning);
    return threads;
  });
}
