import { isRecord, type JsonObject } from "../json/record";
import type { HookEvent } from "../pairing/pairer";
import { InputError } from "../text/input-error";
import { CallFeed, type CallReader } from "./call-feed";
import { formatShownBy } from "./detect";
import type { TakesDraft } from "../io/draft";
import type { Format } from "./history/format";
import { unglue } from "./history/glued-lines";
import { isHookEvent, slimEvent } from "./hook-log";
import { readJsonContent, recordsOf } from "../io/json-records";
import type { TextSource } from "../io/text-source";

/** A file as the events that a Pairer reads. */
export interface Events {
  events: HookEvent[];
  isHookLog: boolean;
}

/** Feeds the calls of a history in this format. */
export function callReader(format: Format, feed: CallFeed): CallReader {
  return (
    format.calls?.(feed) ?? {
      read(entry) {
        const message = format.messageOf(entry);
        if (message?.role === "assistant") feed.nextTurn();
        if (message) feed.message(format.dialect, message, { timestamp: entry.timestamp });
      },
    }
  );
}

/** Visits each object of a file. A line that does not parse is reported, and gives the whole entries that are glued into it. */
export function forEachObject(
  source: TextSource,
  report: (message: string) => void,
  visit: (value: JsonObject, line: number) => void,
  takesDraft?: TakesDraft,
): void {
  for (const { line, value, fault } of recordsOf(readJsonContent(source, takesDraft))) {
    if (isRecord(value)) visit(value, line);
    if (!fault) continue;
    const { entries } = unglue(fault.text);
    report(
      `${source.name}: line ${line}: ${fault.problem}; ${entries.length > 0 ? "read the whole entries in it" : "skipped"}`,
    );
    for (const text of entries) visit(JSON.parse(text) as JsonObject, line);
  }
}

/** Reads a hook log or a history of any format. */
export function readEvents(source: TextSource, report: (message: string) => void, forced?: Format): Events {
  const feed = new CallFeed();
  const log: CallReader = { read: (event) => feed.events.push(slimEvent(event)) };
  let reader = forced && callReader(forced, feed);
  let hasMessages = false;
  const visit = (value: JsonObject) => {
    // pi's log of events starts with the same header as its session file.
    if (!reader && value.type !== "session") {
      const format = formatShownBy(value);
      reader = isHookEvent(value) ? log : format && callReader(format, feed);
    }
    hasMessages ||= typeof value.role === "string" || value.type === "session";
    reader?.read(value);
  };
  forEachObject(source, report, visit, (draft) => isRecord(draft) && Boolean(reader?.takesDraft?.(draft)));
  if (!reader && !hasMessages)
    throw new InputError(source.name, "the file is JSON, but neither a hook log nor a history");
  reader?.end?.();
  return { events: feed.events, isHookLog: reader === log };
}
