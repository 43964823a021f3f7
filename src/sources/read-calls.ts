import type { Toolpact } from "../container/create-toolpact";
import { hostOfHistory } from "../container/host-of-history";
import { inputSummary } from "../conversation/input-summary";
import { CallFeed } from "../history/call-feed";
import type { InnerCall } from "../history/history-format";
import { SessionIds } from "../history/session-ids";
import { readEntries, type StoredHistory } from "../history/stored-history";
import type { TextSource } from "../io/text-source";
import { extensibleCopy, nonEmpty } from "../json/record";
import { timeOf } from "../json/time-of";
import { counted } from "../text/printable";
import { endsCall, startsCall } from "../pairing/call-events";
import type { HookEvent, Pairer } from "../pairing/pairer";
import { sourceOf } from "../policy/call-source";
import type { CallSource } from "../policy/control-policy";
import { CallIdentities } from "./call-identities";
import { folderBeside } from "./folder-beside";
import { nameOfRecording, type Recording } from "./open-recording";
import { shortenStrings, tornLineWarnings, type HostEvent } from "./read-events";

/** Where a call was made, as far as its file says. */
interface Setting {
  /** The ToolMapping that the tool's name belongs to. Absent where it is Claude's. */
  host?: string;
  cwd?: string;
  /** The first folder of the call's session. */
  sessionFolder?: string;
}

/** A call on record, with its whole input. */
export interface PastCall extends Setting, InnerCall {
  /** The calls that one stored call holds share its id. */
  id: string | null;
  source: CallSource;
  /** Its copies in other histories have the same. */
  identity: string;
  session?: string;
  /** Whether a subagent made it. */
  isSubagents: boolean;
}

/** The strings of a result are cut to this length, since only the calls are wanted. */
const MAX_RESULT_STRING = 200;

/** The calls of a log or a history, in order. It is undefined for a log that has only results, which is reported. */
export function readCalls(
  opened: Recording,
  sources: readonly TextSource[],
  toolpact: Toolpact,
  report: (warning: string) => void,
): PastCall[] | undefined {
  const name = nameOfRecording(sources);
  if (opened.kind === "log") {
    const { calls, strayResults } = callsOf(opened.events, toolpact.pairer, new CallIdentities(name));
    const lack = calls.length === 0 ? opened.lackOfCalls() : undefined;
    if (lack !== undefined) {
      report(`${name}: ${lack}`);
      return undefined;
    }
    if (strayResults > 0) report(`${name}: not judged: ${counted(strayResults, "result")} with no call in the log`);
    return calls;
  }
  return Array.from(opened.histories, (history) => {
    const calls = callsOfHistory(history, sources[0]!.path, toolpact);
    for (const warning of tornLineWarnings(name, history.lines?.tornLines)) report(warning);
    return calls;
  }).flat();
}

function callsOfHistory(history: StoredHistory, path: string, toolpact: Toolpact): PastCall[] {
  const { format } = history;
  const feed = new CallFeed(format.traits, { keepsInputs: true });
  const folder = folderBeside(path, format.name, toolpact);
  if (folder !== undefined) feed.add({ parts: [], cwd: folder });
  const inner = format.innerCalls?.();
  const sessions = new SessionIds(history);
  for (const read of readEntries(history)) {
    sessions.add(read, feed.events.length);
    // The folder that its agent files it under counts, whatever the session once told the model.
    feed.add(folder !== undefined && read.reading.cwd ? { ...read.reading, cwd: folder } : read.reading);
    inner?.add(read.entry);
  }
  feed.end();
  const host = hostOfHistory(history, toolpact);
  const events = feed.events.map((event) => ({ event, host }));
  const { calls } = callsOf(events, toolpact.pairer, CallIdentities.of(history), sessions);
  if (!inner) return calls;
  return calls.flatMap((call) =>
    inner
      .callsIn(call)
      .map((held, index) => ({ ...call, ...held, cwd: held.cwd ?? call.cwd, identity: `${call.identity} ${index}` })),
  );
}

function callsOf(
  feed: Iterable<HostEvent>,
  pairer: Pairer,
  identities: CallIdentities,
  sessionIds?: SessionIds,
): { calls: PastCall[]; strayResults: number } {
  const sessions = new Map<unknown, Setting>();
  const settings: Setting[] = [];
  const events: HookEvent[] = [];
  for (const { event, host } of feed) {
    // A stream names its folder once, in a header that may have no session's id.
    const before = sessions.get(event.session_id) ?? sessions.get(undefined);
    const cwd = nonEmpty(event.cwd) ?? before?.cwd;
    const sessionFolder = nonEmpty(event.toolpact_session_folder) ?? before?.sessionFolder ?? cwd;
    const setting = { host, cwd, sessionFolder };
    sessions.set(event.session_id, setting);
    settings.push(setting);
    if (event.hook_event_name?.startsWith?.("PostTool")) shortenStrings(event, MAX_RESULT_STRING);
    // Numbered, because a Pairer may copy its events.
    const numbered = extensibleCopy(event);
    numbered.position = events.length;
    events.push(numbered);
  }
  const pairs = new Map(pairer.pair(events).map((pair) => [pair.pre.position, pair]));
  const calls: PastCall[] = [];
  events.forEach((event, position) => {
    const pair = pairs.get(position);
    // A call whose id is no text is in no pair, but a policy judges it all the same.
    const lacksId = startsCall(event) && !nonEmpty(event.tool_use_id);
    if (!pair && !lacksId) return;
    const name = pair?.tool_name ?? nonEmpty(event.tool_name) ?? "";
    const id = pair && !event.toolpact_guessed ? pair.tool_use_id : null;
    const input = event.tool_input;
    const { host, cwd, sessionFolder } = settings[position]!;
    calls.push({
      id,
      name,
      input,
      source: sourceOf(event),
      identity: identities.next(id ?? "", name, inputSummary(input), timeOf(event.timestamp)),
      session: sessionIds?.at(position) ?? nonEmpty(event.session_id),
      isSubagents: nonEmpty(event.agent_id) !== undefined,
      host,
      cwd,
      sessionFolder,
    });
  });
  const ids = new Set<unknown>(Array.from(pairs.values(), (pair) => pair.tool_use_id));
  const paired = new Set(Array.from(pairs.values(), (pair) => pair.post?.position));
  const strays = events.filter(
    (event) => endsCall(event) && !paired.has(event.position) && !ids.has(event.tool_use_id),
  );
  return { calls, strayResults: strays.length };
}
