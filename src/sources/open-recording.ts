import type { Toolpact } from "../container/create-toolpact";
import type { TornLine } from "../history/view";
import type { TextSource } from "../io/text-source";
import { endsCall, startsCall } from "../pairing/call-events";
import { counted } from "../text/printable";
import { IdGuesser } from "./guess-ids";
import { openSource, type OpenedHistories } from "./open-source";
import { hostEventsOfLog, type HostEvent } from "./read-events";
import { inOneOrder } from "./split-logs";

interface TornLinesOf {
  source: string;
  lines: readonly TornLine[];
}

/** A log, ready for a Pairer. */
export interface EventFeed {
  kind: "log";
  /** In Claude Code's vocabulary, with a guessed id where a call has none. They can be read once. */
  events: Iterable<HostEvent>;
  /** The damaged lines of each file. In a log that is one file, they appear as its events are read. */
  tornLines: TornLinesOf[];
  /** Once the events are read: if they had results but no calls, a sentence that says so. */
  lackOfCalls(): string | undefined;
}

/** A log, or the histories of one file. */
export type Recording = EventFeed | OpenedHistories;

/** Opens one of the groups that `groupSplitLogs` gives. A log's damaged lines are reported once it is read. */
export function openRecording(
  sources: readonly TextSource[],
  toolpact: Toolpact,
  report: (warning: string) => void,
  format?: string,
): Recording {
  const parts: HostEvent[][] = [];
  const tornLines: TornLinesOf[] = [];
  for (const source of sources) {
    const opened = openSource(source, toolpact, { format });
    // A history is never in a group with another file.
    if (opened.kind !== "log") return opened;
    const events = hostEventsOfLog(opened, toolpact, source.name, report);
    tornLines.push({ source: source.name, lines: opened.tornLines });
    if (sources.length === 1) return feedOf(events, tornLines, toolpact);
    parts.push(Array.from(events, (one) => ({ ...one, file: source.name })));
  }
  return feedOf(inOneOrder(parts.flat()), tornLines, toolpact);
}

/** What messages and headings call a group of files. */
export function nameOfRecording(sources: readonly TextSource[]): string {
  return sources.map(({ name }) => name).join(" + ");
}

function feedOf(events: Iterable<HostEvent>, tornLines: TornLinesOf[], { pairer }: Toolpact): EventFeed {
  let hasCalls = false;
  let results = 0;

  function* identified(): Generator<HostEvent> {
    const guesser = new IdGuesser(pairer);
    for (const { event, host, file } of events) {
      hasCalls ||= startsCall(event);
      if (!hasCalls && endsCall(event)) results++;
      yield { event: guesser.identify(event), host, file };
    }
  }

  function lackOfCalls(): string | undefined {
    if (hasCalls || results === 0) return undefined;
    return `The log has only posts: ${counted(results, "result")} and no PreToolUse event. Log that event too, or give its file together with this one.`;
  }

  return { kind: "log", events: identified(), tornLines, lackOfCalls };
}
