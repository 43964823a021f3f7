import { instanceOf, type InstanceOptions } from "../container/instance-options";
import { formatNamed } from "../history/detect-format";
import { readHistory } from "../history/read-history";
import { storedList, type StoredHistory } from "../history/stored-history";
import { writeList } from "../history/write-history";
import { InputError } from "../text/input-error";
import { findFaults, mendFaults, type Change, type Finding } from "./run-rules";

/** The names of the four formats that a history can be read as with no plugin. */
export type FormatName = "claude-code" | "pi" | "anthropic" | "openai-chat";

/** What {@link checkHistory} and {@link repairHistory} take. */
export interface HistoryOptions<Name extends string = FormatName> extends InstanceOptions {
  /** A format's name. The default is told from the content. */
  format?: Name;
}

/** What {@link checkHistory} gives. */
export interface HistoryCheck<Name extends string = FormatName> {
  /** The format that the history was read as. With a plugin, it may be that plugin's. */
  format: Name;
  /** Its faults, in order. */
  findings: Finding[];
}

/** What {@link repairHistory} gives. */
export interface HistoryRepair<Message> {
  /** A new list. Each message that needed no change is the same object. */
  messages: Message[];
  /** Every change. */
  changes: Change[];
  /** The findings that were not mended. */
  remaining: Finding[];
  /** Content that can't be sent yet, as a user's message. Send it after the next answer. */
  deferred: Message[];
}

function open(messages: readonly unknown[], options: HistoryOptions<string>): StoredHistory {
  if (!Array.isArray(messages))
    throw new InputError("messages", "must be an array. Of a request body, give its messages.");
  const { formats } = instanceOf(options);
  const forced = options.format === undefined ? undefined : formatNamed(formats, options.format);
  return storedList(messages, { source: "history", formats, forced });
}

/**
 * Finds what would get a request rejected, or lose content. It takes a list of messages, or the entries of a transcript.
 *
 * @throws {@link InputError} if the list is in no known format, or has a call or a result in a spelling that its format
 * does not have.
 */
export function checkHistory<Name extends string = FormatName>(
  messages: readonly unknown[],
  options: HistoryOptions<Name> = {},
): HistoryCheck<Name | FormatName> {
  const stored = open(messages, options);
  return { format: stored.format.name as Name, findings: findFaults(readHistory(stored), stored) };
}

/**
 * Mends what {@link checkHistory} finds, without changing its input. A valid history comes back as it is.
 *
 * @throws {@link InputError} where {@link checkHistory} does.
 */
export function repairHistory<Message>(
  messages: readonly Message[],
  options: HistoryOptions<string> = {},
): HistoryRepair<Message> {
  const stored = open(messages, options);
  const history = readHistory(stored);
  const { changes, remaining } = mendFaults(history, stored);
  if (changes.length === 0) return { messages: [...messages], changes, remaining, deferred: [] };
  const written = writeList(history, stored.list!) as Pick<HistoryRepair<Message>, "messages" | "deferred">;
  return { ...written, changes, remaining };
}
