import { basename } from "node:path";
import type { Toolpact } from "../container/create-toolpact";
import { TextSource } from "../io/text-source";
import { nonEmpty } from "../json/record";
import { endsCall, startsCall } from "../pairing/call-events";
import type { ToolPair } from "../pairing/pairer";
import { nameOfRecording, openRecording } from "../sources/open-recording";
import { tornLineWarnings } from "../sources/read-events";
import { groupSplitLogs } from "../sources/split-logs";
import { subagentFiles } from "../sources/subagent-files";
import { InputError } from "../text/input-error";
import { buildRows } from "./build-rows";
import { caveats, factsOf, totalsText } from "./call-summary";
import { cutStrings } from "./cut-text";
import type { EditReader } from "./edits/edit-reader";
import { recordHistory } from "./from-history";
import { recordHookLog } from "./from-hook-log";
import type { Conversation, CountedCall, FileEdit, Timeline } from "./model";
import { PageTooLarge } from "./page/page-limit";
import type { Recorded } from "./step";
import { Tears } from "./tears";

/** What the reading of a timeline needs. */
export interface TimelineReader {
  toolpact: Toolpact;
  editReader: EditReader;
  /** Is told what is wrong with a file, where the reading can go on. */
  report(message: string): void;
  /** Writes the command that repairs a file. With a rule, it also mends what that rule only warns of. */
  repairCommand(source: TextSource, rule?: string): string;
  /** Is given each piece of content that is kept to be shown. It may throw, to end the reading. */
  onKept(content: unknown): void;
}

/** What a file holds, or the files of a split log. */
interface Recording {
  conversations: Recorded[];
  /** Says so if it is a log with results but no calls. */
  lackOfCalls?: string;
}

/** Reads files, with the subagents that have files of their own. `lacks` tells of each log that has only results. */
export function readTimeline(sources: readonly TextSource[], reader: TimelineReader): Timeline & { lacks: string[] } {
  const conversations: Conversation[] = [];
  const callLists: CountedCall[][] = [];
  const subagentCallLists: CountedCall[][] = [];
  const lacks: string[] = [];
  for (const group of groupSplitLogs(sources, reader.toolpact)) {
    const recording = readRecording(group, reader);
    if (recording.lackOfCalls) lacks.push(recording.lackOfCalls);
    const [first] = recording.conversations;
    if (first) subagentCallLists.push(addSubagents(group[0]!, first, reader));
    const name = group.map((source) => basename(source.name)).join(" + ");
    for (const { threads, pairs } of recording.conversations) {
      conversations.push({ name, rows: buildRows(threads, reader.toolpact.reorderer) });
      callLists.push(pairs.map(countedCall));
    }
  }

  const ownCalls = callLists.flat();
  const calls = ownCalls.concat(subagentCallLists.flat());
  const totals: string[] = [];
  // The first line is the one that `pairs` prints, and `pairs` reads only the files that it is given.
  if (ownCalls.length > 0 || lacks.length === 0) totals.push(totalsText(ownCalls));
  if (calls.length > ownCalls.length) totals.push(`With the subagents' own files, ${totalsText(calls)}`);
  return { conversations, calls, summary: [...totals, ...caveats(calls), ...lacks], lacks };
}

function countedCall(pair: ToolPair): CountedCall {
  return { tool: String(pair.tool_name), ...factsOf(pair) };
}

/** Adds a thread for each subagent that has a file of its own, and gives their calls. */
function addSubagents({ path: transcript }: TextSource, { threads }: Recorded, reader: TimelineReader): CountedCall[] {
  const entries = threads[0]!.steps.flatMap(({ entry }) => (entry ? [entry] : []));
  return subagentFiles(transcript, entries, reader.toolpact.formats).flatMap(({ path, agent, startedBy }) => {
    try {
      const subagent = readRecording([new TextSource(path)], reader).conversations[0]!;
      threads.push({ ...subagent.threads[0]!, agent, startedBy: startedBy() });
      return subagent.pairs.map((pair) => ({ ...countedCall(pair), agent }));
    } catch (error) {
      if (!InputError.is(error) || error instanceof PageTooLarge) throw error;
      reader.report(`${error.message}; this subagent is left out`);
      return [];
    }
  });
}

function readRecording(sources: readonly TextSource[], reader: TimelineReader): Recording {
  const { toolpact, editReader, report, repairCommand, onKept } = reader;
  const { pairer } = toolpact;
  const opened = openRecording(sources, toolpact, report);
  if (opened.kind === "log") {
    const tears = new Tears(opened.tornLines);
    const edits = new Map<number, FileEdit[]>();
    const events = Array.from(opened.events, ({ event }, position) => {
      tears.noteBefore(position);
      const cwd = nonEmpty(event.cwd);
      editReader.noteFolder(cwd);
      if (startsCall(event)) edits.set(position, editReader.editsOf(String(event.tool_name), event.tool_input, cwd));
      cutStrings(event);
      if (startsCall(event)) onKept(event.tool_input ?? {});
      if (endsCall(event)) onKept(event.tool_response ?? event.error);
      return event;
    });
    tears.noteBefore(events.length);
    return { conversations: [recordHookLog(events, edits, tears, pairer)], lackOfCalls: opened.lackOfCalls() };
  }
  const commandFor = (rule?: string) => repairCommand(sources[0]!, rule);
  const conversations: Recorded[] = [];
  for (const history of opened.histories) {
    const recorded = recordHistory(history, { pairer, editReader, commandFor, onKept });
    for (const warning of tornLineWarnings(nameOfRecording(sources), history.lines?.tornLines)) report(warning);
    const { subagent } = history;
    const parent = conversations.at(-1);
    if (subagent && parent) {
      parent.threads.push({ ...recorded.threads[0]!, agent: subagent.agent, startedBy: subagent.startedBy });
      parent.pairs = parent.pairs.concat(recorded.pairs);
    } else conversations.push(recorded);
  }
  return { conversations };
}
