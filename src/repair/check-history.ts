import { instanceOf, type InstanceOptions } from "../container/instance-options";
import { listIn } from "../history/body-list";
import { bodyFieldOf, formatNamed } from "../history/detect-format";
import { withEmbedded, withMended } from "../history/embedded-histories";
import { EntryMemo } from "../history/entry-memo";
import { readHistory } from "../history/read-history";
import { writeStored } from "../history/replayed-log";
import { storedBody, storedList, type Origin, type StoredHistory } from "../history/stored-history";
import type { JsonObject } from "../json/record";
import { InputError } from "../text/input-error";
import { readBack } from "./read-back";
import { findFaults, mendFaults, type Change, type Finding } from "./run-rules";

/** What {@link checkHistory} and {@link repairHistory} take. */
export interface HistoryOptions extends InstanceOptions {
  /** A format's name. The default is told from the content. */
  format?: string;
  /** A provider whose own rules apply, such as `mistral`. The default goes by a request's model. */
  target?: string;
  /** The rules whose faults are to be mended even where they may be intended. */
  mend?: readonly string[];
}

/** What {@link checkHistory} gives. */
export interface HistoryCheck {
  /** The format that the history was read as. It may be any format of the instance. */
  format: string;
  /** Its faults, in order. */
  findings: Finding[];
}

/** What {@link repairHistory} gives. */
export interface HistoryRepair<Message> {
  /** A new list. Each message that needed no change is the same object. */
  messages: Message[];
  /** Every change. */
  changes: Change[];
  /** The findings that were not mended. If none is an error, `messages` was checked again and has none. */
  remaining: Finding[];
  /** Content that can't be sent yet, as a user's message. Send it after the next answer. */
  deferred: Message[];
  /** What was taken out for good, as it was stored. Absent if nothing was. */
  removed?: unknown[];
}

/** What {@link repairHistory} gives for a request body. */
export interface RequestRepair<Body> extends HistoryRepair<unknown> {
  /** A copy of the request, with the mended list in it. */
  body: Body;
}

/** Opens a list of messages, a request body, or the entries of a transcript. */
export function openHistory(history: unknown, options: HistoryOptions): StoredHistory {
  return openFrom(history, originOf(options));
}

function originOf(options: HistoryOptions): Origin {
  const { formats } = instanceOf(options);
  const { format, target, mend } = options;
  return {
    source: "history",
    formats,
    target,
    mend,
    forced: format === undefined ? undefined : formatNamed(formats, format),
  };
}

function openFrom(history: unknown, origin: Origin): StoredHistory {
  if (Array.isArray(history)) return storedList(history, origin);
  const field = bodyFieldOf(origin.formats, history);
  if (field === undefined) throw new InputError("messages", "must be an array, or a request body that has one.");
  return storedBody(history as JsonObject, field, origin);
}

/**
 * Finds what would get a request rejected, or lose content. It takes a list of messages, a request body,
 * or the entries of a transcript.
 *
 * @throws {@link InputError} if the list is in no known format, or has a call or a result in a spelling that its format
 * does not have.
 * @example
 * ```js
 * import { checkHistory } from "toolpact";
 *
 * const messages = [
 *   { role: "user", content: "List the files." },
 *   { role: "assistant", content: [{ type: "tool_use", id: "a", name: "Bash", input: {} }] },
 *   { role: "user", content: "Never mind." },
 * ];
 * const { format, findings } = checkHistory(messages);
 * console.log(format, findings[0].rule); // anthropic unanswered-call
 * ```
 */
export function checkHistory(messages: readonly unknown[] | object, options: HistoryOptions = {}): HistoryCheck {
  const stored = openHistory(messages, options);
  return { format: stored.format.name, findings: findingsOf(stored) };
}

/** @param memos - One for the history, and one for each that it holds. */
function findingsOf(stored: StoredHistory, memos: readonly EntryMemo[] = []): Finding[] {
  return withEmbedded(stored).flatMap((one, index) => findFaults(readHistory(one, undefined, memos[index]), one));
}

/**
 * Mends what {@link checkHistory} finds, without changing its input. A valid history comes back as it is.
 *
 * @throws {@link InputError} where {@link checkHistory} does.
 * @example
 * ```js
 * import { repairHistory } from "toolpact";
 *
 * const messages = [
 *   { role: "user", content: "List the files." },
 *   { role: "assistant", content: [{ type: "tool_use", id: "a", name: "Bash", input: {} }] },
 *   { role: "user", content: "Never mind." },
 * ];
 * const repaired = repairHistory(messages);
 * const [added] = repaired.messages[2].content;
 * console.log(added.type, added.is_error); // tool_result true
 * console.log(repaired.remaining.length); // 0
 * ```
 */
export function repairHistory<Message>(messages: readonly Message[], options?: HistoryOptions): HistoryRepair<Message>;
/** The same for a request body, whose model chooses the provider's rules. */
export function repairHistory<Body extends object>(body: Body, options?: HistoryOptions): RequestRepair<Body>;
export function repairHistory(
  given: object,
  options: HistoryOptions = {},
): HistoryRepair<unknown> | RequestRepair<object> {
  const origin = originOf(options);
  const stored = openFrom(given, origin);
  const field = stored.body && bodyFieldOf(stored.formats, given);
  let body = field && ({ ...given } as JsonObject);
  let messages: unknown[] = [...(Array.isArray(given) ? given : (stored.log?.records ?? stored.list!))];
  const memos: EntryMemo[] = [];
  const repairs = withEmbedded(stored).map((one) => {
    const memo = new EntryMemo();
    memos.push(memo);
    const history = readHistory(one, undefined, memo);
    const mended = mendFaults(history, one);
    if (mended.changes.length === 0) return { ...mended, deferred: [], removed: [] };
    const written = writeStored(history, one, memo);
    if (body && field) body = withMended(body, field, one, written.messages);
    messages = field ? (listIn(body, field) as unknown[]) : written.messages;
    return { ...mended, ...written };
  });
  const changes = repairs.flatMap((repair) => repair.changes);
  const remaining = repairs.flatMap((repair) => repair.remaining);
  const deferred = repairs.flatMap((repair) => repair.deferred);
  const removed = repairs.flatMap((repair) => repair.removed);
  if (changes.length > 0) {
    const failure = readBack(() => findingsOf(openFrom(body ?? messages, origin), memos), remaining);
    if (failure) remaining.push(failure);
  }
  return { messages, changes, remaining, deferred, ...(removed.length > 0 && { removed }), ...(body && { body }) };
}
