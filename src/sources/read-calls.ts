import type { Toolpact } from "../container/create-toolpact";
import type { TextSource } from "../io/text-source";
import { nonEmpty, obtain } from "../json/record";
import type { HookEvent, Pairer } from "../pairing/pairer";
import { openSource } from "./open-source";
import { eventsOfHistory, hostEventsOfLog, shortenStrings, tornLineWarnings, type HostEvent } from "./read-events";

/** Where a call was made, as far as its file says. */
interface Setting {
  /** The ToolMapping that the tool's name belongs to. Absent where it is Claude's. */
  host?: string;
  cwd?: string;
  /** The first folder of the call's session. */
  project?: string;
}

/** A call on record, with its whole input. */
export interface PastCall extends Setting {
  id: string | null;
  name: string;
  input: unknown;
}

/** The strings of a result are cut to this length, since only the calls are wanted. */
const MAX_RESULT_STRING = 200;

/** The calls of a log or a history, in order. */
export function readCalls(
  source: TextSource,
  toolpact: Toolpact,
  report: (warning: string) => void,
  format?: string,
): PastCall[] {
  const opened = openSource(source, toolpact, { format });
  if (opened.kind === "log") {
    const calls = callsOf(hostEventsOfLog(opened, toolpact, source.name), toolpact.pairer);
    for (const warning of tornLineWarnings(source.name, opened.tornLines)) report(warning);
    return calls;
  }
  return Array.from(opened.histories, (history) => {
    const events = eventsOfHistory(history, { keepsInputs: true });
    for (const warning of tornLineWarnings(source.name, history.lines?.tornLines)) report(warning);
    return callsOf(
      events.map((event) => ({ event, host: history.format.host })),
      toolpact.pairer,
    );
  }).flat();
}

function callsOf(feed: Iterable<HostEvent>, pairer: Pairer): PastCall[] {
  const sessions = new Map<unknown, Setting>();
  const settings: Setting[] = [];
  const events: HookEvent[] = [];
  for (const { event, host } of feed) {
    // A stream names its folder once, in a header that may have no session's id.
    const session = obtain(sessions, event.session_id, () => ({ ...sessions.get(undefined) }));
    session.cwd = nonEmpty(event.cwd) ?? session.cwd;
    session.project ??= session.cwd;
    settings.push({ ...session, host });
    if (event.hook_event_name?.startsWith?.("PostTool")) shortenStrings(event, MAX_RESULT_STRING);
    // Numbered, because a Pairer may copy its events.
    events.push({ ...event, position: events.length });
  }
  const pairs = new Map(pairer.pair(events).map((pair) => [pair.pre.position, pair]));
  return events.flatMap((event, position) => {
    const pair = pairs.get(position);
    // A call with no id is in no pair, but a policy judges it all the same.
    const lacksId = event.hook_event_name === "PreToolUse" && !nonEmpty(event.tool_use_id);
    if (!pair && !lacksId) return [];
    const name = pair?.tool_name ?? nonEmpty(event.tool_name) ?? "";
    return { id: pair?.tool_use_id ?? null, name, input: event.tool_input, ...settings[position] };
  });
}
