import type { Toolpact } from "../container/create-toolpact";
import { timeOf } from "../json/time-of";
import type { TextSource } from "../io/text-source";
import { endsCall, startsCall } from "../pairing/call-events";
import type { HookEvent } from "../pairing/pairer";
import { InputError } from "../text/input-error";
import { openSource } from "./open-source";
import { hostEventsOfLog, type HostEvent } from "./read-events";

/** A log that lacks calls or results, as one does that a single kind of hook wrote. */
interface Part {
  sources: TextSource[];
  sessions: Set<unknown>;
  hasCalls: boolean;
  hasResults: boolean;
}

/**
 * Sorts files into those that are read together. Each stands alone, but for the parts of a split log: files that share a
 * session, and that only together have both its calls and its results. They stand where the first of them stood.
 */
export function groupSplitLogs(sources: readonly TextSource[], toolpact: Toolpact): TextSource[][] {
  if (sources.length === 1) return [[...sources]];
  let parts: Part[] = [];
  for (const source of sources) {
    const part = partOf(source, toolpact);
    if (!part) continue;
    const related = parts.filter(({ sessions }) => [...part.sessions].some((session) => sessions.has(session)));
    parts = [...parts.filter((other) => !related.includes(other)), united([...related, part])];
  }
  const wholes = parts.filter(({ hasCalls, hasResults }) => hasCalls && hasResults);
  return sources.flatMap((source) => {
    const whole = wholes.find((one) => one.sources.includes(source));
    if (!whole) return [[source]];
    const group = sources.filter((one) => whole.sources.includes(one));
    return group[0] === source ? [group] : [];
  });
}

/** The events of a split log in the order of their times. If one has no time, calls come first, then results. */
export function inOneOrder(events: readonly HostEvent[]): HostEvent[] {
  const placed = events.map((one) => ({ one, time: timeOf(one.event.timestamp), stage: stageOf(one.event) }));
  const isTimed = placed.every(({ time }) => Number.isFinite(time));
  return placed.sort((a, b) => (isTimed ? a.time - b.time : 0) || a.stage - b.stage).map(({ one }) => one);
}

function stageOf(event: HookEvent): number {
  if (startsCall(event)) return 0;
  return endsCall(event) ? 1 : 2;
}

/** A whole log is read only as far as its first result. */
function partOf(source: TextSource, toolpact: Toolpact): Part | undefined {
  try {
    const opened = openSource(source, toolpact);
    if (opened.kind !== "log") return undefined;
    const part: Part = { sources: [source], sessions: new Set(), hasCalls: false, hasResults: false };
    for (const { event } of hostEventsOfLog(opened, toolpact, source.name)) {
      part.sessions.add(event.session_id);
      part.hasCalls ||= startsCall(event);
      part.hasResults ||= endsCall(event);
      if (part.hasCalls && part.hasResults) return undefined;
    }
    return part;
  } catch (error) {
    // The file stands alone, and its fault is reported when its turn comes.
    if (InputError.is(error)) return undefined;
    throw error;
  } finally {
    source.close();
  }
}

function united(parts: readonly Part[]): Part {
  return {
    sources: parts.flatMap(({ sources }) => sources),
    sessions: new Set(parts.flatMap(({ sessions }) => [...sessions])),
    hasCalls: parts.some(({ hasCalls }) => hasCalls),
    hasResults: parts.some(({ hasResults }) => hasResults),
  };
}
