import { isRecord, type JsonObject } from "../json/record";
import type { HookEvent } from "../pairing/pairer";
import { InputError } from "../text/input-error";
import { CallFeed, type CallReader } from "./call-feed";
import { isTranscriptLine, transcriptCalls } from "./claude-code/calls";
import { isHookEvent, slimEvent } from "./hook-log";
import { readJsonContent, recordsOf } from "./json-records";
import type { TextSource } from "./text-source";

/** A file as the events that a Pairer reads. */
export interface Events {
  events: HookEvent[];
  isHookLog: boolean;
}

/** Reads a hook log or a transcript. A line that does not parse is reported, and reading goes on. */
export function readEvents(source: TextSource, report: (message: string) => void): Events {
  const feed = new CallFeed();
  const log: CallReader = { read: (event) => feed.events.push(slimEvent(event)) };
  const readerFor = (record: JsonObject) =>
    isHookEvent(record) ? log : isTranscriptLine(record) ? transcriptCalls(feed) : undefined;
  let reader: CallReader | undefined;
  for (const { line, value, fault } of recordsOf(readJsonContent(source))) {
    if (fault) report(`${source.name}: line ${line}: ${fault.problem}; skipped`);
    if (isRecord(value)) (reader ??= readerFor(value))?.read(value);
  }
  if (!reader) throw new InputError(source.name, "the file is JSON, but neither a hook log nor a transcript");
  reader.end?.();
  return { events: feed.events, isHookLog: reader === log };
}
