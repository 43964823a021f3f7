import type { Toolpact } from "../container/create-toolpact";
import { dialectOf } from "../dialects/dialect-of";
import type { EventDialect } from "../dialects/event-dialect";
import { unknownCall } from "../dialects/to-hook-events";
import { carriesCall } from "../history/unread-calls";
import type { TornLine } from "../history/view";
import { extensibleCopy, isRecord, nonEmpty, type JsonObject } from "../json/record";
import type { HookEvent } from "../pairing/pairer";
import { attributedError, InputError } from "../text/input-error";
import type { OpenedLog } from "./open-source";

/** An event, and the ToolMapping that its tool names belong to, unless they are Claude's. */
export interface HostEvent {
  event: HookEvent;
  host?: string;
  /** The file that it is from, in a log of several. */
  file?: string;
}

/**
 * A log's events, in Claude Code's vocabulary. It refuses a line that speaks of a call, and that no dialect knows.
 *
 * @param report - Is told of the damaged lines, once the log is read.
 */
export function* hostEventsOfLog(
  log: OpenedLog,
  { dialects }: Toolpact,
  source: string,
  report?: (warning: string) => void,
): Generator<HostEvent> {
  let index = -1;

  function eventsOf(line: JsonObject, dialect: EventDialect): HookEvent[] {
    try {
      return dialect.toEvents(line);
    } catch (error) {
      throw attributedError(`${source}: ${log.placeOf(index)}`, error);
    }
  }

  for (const line of log.entries) {
    index++;
    if (!isRecord(line)) continue;
    const dialect = dialectOf(dialects, line);
    if (!dialect && carriesCall(line)) throw new InputError(source, `${log.placeOf(index)}: ${unknownCall(dialects)}`);
    const reader = dialect ?? log.dialect;
    // The hook's decision is no field of the host's, so a dialect need not pass it on.
    const { toolpact_decision } = line;
    for (const event of eventsOf(line, reader)) {
      const decided = toolpact_decision ? Object.assign(extensibleCopy(event), { toolpact_decision }) : event;
      // An extension logs Claude's events with its host's own tools, and names that host.
      yield { event: decided, host: nonEmpty(line.toolpact_host) ?? reader.host };
    }
  }
  for (const warning of tornLineWarnings(source, log.tornLines)) report?.(warning);
}

/** Says what became of each line that did not parse. */
export function tornLineWarnings(source: string, tornLines: readonly TornLine[] = []): string[] {
  return tornLines.map(
    ({ line, entries }) =>
      `${source}: line ${line}: not valid JSON; ${entries.length > 0 ? "read the whole entries in it" : "skipped"}`,
  );
}

/** Shortens an object's long strings in place: a log holds whole files, which pairing does not need. */
export function shortenStrings<T extends JsonObject>(object: T, most: number): T {
  // A dialect keeps the host's field beside Claude's, so one text often stands twice.
  let whole = "";
  let cut = "";
  for (const key in object) {
    const value: unknown = object[key];
    if (typeof value === "object" && value !== null) shortenStrings(value as JsonObject, most);
    if (typeof value !== "string" || value.length <= most) continue;
    if (value !== whole) cut = cutTo(most, value);
    whole = value;
    (object as JsonObject)[key] = cut;
  }
  return object;
}

/** It may end in half a surrogate pair, which `inputSummary` mends in the little that is ever shown. */
function cutTo(most: number, text: string): string {
  // A slice would keep the whole original alive in V8, and `join` makes a copy.
  return [text.slice(0, most - 1), `… (${text.length} characters in all)`].join("");
}
