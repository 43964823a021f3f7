import { inputSummary } from "../conversation/input-summary";
import { CallFeed } from "../history/call-feed";
import type { EntryReading } from "../history/entry-reading";
import { readHistory } from "../history/read-history";
import { SessionIds } from "../history/session-ids";
import { readEntries, type ReadEntry, type StoredHistory } from "../history/stored-history";
import type { TextSource } from "../io/text-source";
import { nonEmpty } from "../json/record";
import { endsCall } from "../pairing/call-events";
import { denialsIn, deniedAmong, type CallMention } from "../pairing/late-denials";
import { pairFeed, type PairedFeed } from "../pairing/pair-feed";
import type { HookEvent, Pairer, ToolPair } from "../pairing/pairer";
import type { Decision } from "../policy/control-policy";
import type { Finding } from "../repair/run-rules";
import { CallIdentities } from "../sources/call-identities";
import { encodingFindings } from "../sources/encoding-findings";
import { nameOfRecording, type EventFeed, type Recording } from "../sources/open-recording";
import { shortenStrings, tornLineWarnings } from "../sources/read-events";
import { factsOf, loggedDecision, statusOf } from "../timeline/call-summary";
import type { CallFacts } from "../timeline/model";
import { failureLine } from "./failure-line";
import { warn } from "./output";

const MAX_STRING = 1000;

/** All that is printed of a call. It holds none of the call's events, so that they can be let go. */
export interface ListedCall extends Pick<ToolPair, "tool_use_id" | "tool_name" | "closed_by"> {
  file: string;
  session: string | undefined;
  input: string;
  status: ReturnType<typeof statusOf>;
  facts: CallFacts;
  decision: Decision | undefined;
  /** Only for a summary: the line of its result that says why it failed, if it did. */
  error: string | undefined;
  /** Only for a summary: what its copies in other histories have too. */
  identity?: string;
}

/** The calls of a file or a split log and, if it is a log, a count of its events that are in no pair. */
export interface Listing extends PairedFeed<ListedCall> {
  /** Says so if it is a log with results but no calls. */
  lackOfCalls?: string;
  /** Only for a summary: what `check` finds. */
  findings: Finding[];
  /** The last session that a history names. */
  session?: string;
}

/** How calls are listed. */
export interface ListOptions {
  pairer: Pairer;
  /** A summary needs more, which takes longer to read. */
  isForSummary: boolean;
}

/** Pairs the calls of a recording. */
export function listCalls(recording: Recording, sources: readonly TextSource[], options: ListOptions): Listing {
  if (recording.kind === "log") return listLog(recording, nameOfRecording(sources), options);
  const listings = Array.from(recording.histories, (history) => listHistory(history, options));
  return {
    calls: listings.length === 1 ? listings[0]!.calls : listings.flatMap(({ calls }) => calls),
    unpaired: new Map(),
    findings: listings
      .flatMap(({ findings }) => findings)
      .concat(options.isForSummary ? encodingFindings(sources[0]!) : []),
    session: listings[0]?.session,
  };
}

function listHistory(history: StoredHistory, { pairer, isForSummary }: ListOptions): Omit<Listing, "unpaired"> {
  const feed = new CallFeed(history.format.traits);
  const sessions = new SessionIds(history);

  function add(read: ReadEntry): void {
    const position = feed.events.length;
    sessions.add(read, position);
    feed.add(read.reading);
    if (isForSummary) noteErrors(read.reading, feed.events.slice(position));
  }

  let findings: Finding[] = [];
  if (isForSummary) {
    // A plain list does not wait for the rules to load.
    const { findFaults } = require("../repair/run-rules") as typeof import("../repair/run-rules");
    findings = findFaults(readHistory(history, add), history);
  } else for (const read of readEntries(history)) add(read);
  feed.end();
  tornLineWarnings(history.source, history.lines?.tornLines).forEach(warn);

  const { calls } = pairFeed(drained(feed.events), pairer, (pair) =>
    listed(pair, history.source, sessions.at(pair.pre.toolpact_position as number)),
  );
  if (isForSummary) identify(calls, CallIdentities.of(history));
  return { calls, findings, session: sessions.at(Infinity) };
}

/** An entry's posts come in the order of its results. Whether one failed may be told only by a later entry. */
function noteErrors({ parts }: EntryReading, events: readonly HookEvent[]): void {
  const results = parts.filter((part) => part.type === "result").filter(({ id }) => id !== "");
  for (const [index, post] of events.filter(endsCall).entries()) {
    const isSuccess = post.hook_event_name === "PostToolUse" && post.toolpact_outcome === undefined;
    if (!isSuccess) post.toolpact_error = failureLine(results[index]?.content);
  }
}

/** A call may be listed, and its events let go, long before a line says that it was denied. */
function listLog(log: EventFeed, name: string, { pairer, isForSummary }: ListOptions): Listing {
  const denials: CallMention[] = [];
  const unsuccessful = new Map<ListedCall, CallMention>();
  /** In a split log, the file of each event. */
  const files: string[] = [];
  /** A stream names its session only in its header. */
  const headers: { position: number; session: string | undefined }[] = [];

  function* shortened(): Generator<HookEvent> {
    let position = 0;
    for (const { event, file } of log.events) {
      if (file !== undefined) files[position] = file;
      if (event.hook_event_name === "SessionStart") headers.push({ position, session: nonEmpty(event.session_id) });
      for (const denial of denialsIn(event, position++)) denials.push(denial);
      const isFailure = isForSummary && event.hook_event_name === "PostToolUseFailure";
      const whole = isFailure ? { ...event, toolpact_error: failureLine(event.error ?? event.tool_response) } : event;
      yield shortenStrings(whole, MAX_STRING);
    }
  }

  const paired = pairFeed(shortened(), pairer, (pair) => {
    const { pre, status, tool_use_id: id } = pair;
    const position = pre.toolpact_position as number;
    const session = nonEmpty(pre.session_id);
    const call = listed(
      pair,
      files[position] ?? name,
      session ?? headers.findLast((header) => header.position < position)?.session,
    );
    if (status !== "success") unsuccessful.set(call, { id, session, position });
    return call;
  });
  const candidates = paired.calls.filter((call) => unsuccessful.has(call));
  for (const call of deniedAmong(candidates, denials, (one) => unsuccessful.get(one)!)) call.facts.outcome = "denied";
  if (isForSummary) identify(paired.calls, new CallIdentities(name));
  return { ...paired, findings: [], lackOfCalls: paired.calls.length === 0 ? log.lackOfCalls() : undefined };
}

function identify(calls: readonly ListedCall[], identities: CallIdentities): void {
  for (const call of calls)
    call.identity = identities.next(call.tool_use_id, String(call.tool_name), call.input, call.facts.start ?? NaN);
}

/** Takes each event out of its list, so that it can be let go once its call is listed. */
function* drained(events: HookEvent[]): Generator<HookEvent> {
  events.reverse();
  while (events.length > 0) yield events.pop()!;
}

function listed(pair: ToolPair, file: string, session: string | undefined): ListedCall {
  const { pre, post, tool_use_id, tool_name, closed_by = null } = pair;
  return {
    tool_use_id,
    tool_name,
    closed_by,
    file,
    session,
    input: inputSummary(pre.tool_input),
    status: statusOf(pair),
    facts: factsOf(pair),
    decision: loggedDecision(pre),
    error: nonEmpty(post?.toolpact_error),
  };
}
