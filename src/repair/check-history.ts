import { formatNamed } from "../formats/detect";
import type { FormatName } from "../formats/history/format";
import { openList } from "../formats/history/open-history";
import type { OpenedList } from "../formats/history/opened";
import { writeList } from "../formats/history/write-history";
import { InputError } from "../text/input-error";
import { findFaults, mendFaults, type Change, type Finding } from "./run-rules";

/** What {@link checkHistory} and {@link repairHistory} take. */
export interface HistoryOptions {
  /** The default is told from the content. */
  format?: FormatName;
}

/** What {@link checkHistory} gives. */
export interface HistoryCheck {
  /** The format that the history was read as. */
  format: FormatName;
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

function open(messages: readonly unknown[], { format }: HistoryOptions): OpenedList {
  if (!Array.isArray(messages))
    throw new InputError("messages", "must be an array. Of a request body, give its messages.");
  return openList(messages, "messages", format && formatNamed(format));
}

/**
 * Finds what would get a request rejected, or lose content. It takes Anthropic, OpenAI Chat or pi messages, or the
 * entries of a Claude Code or pi transcript.
 *
 * @throws {@link InputError} if the list is in none of these formats.
 */
export function checkHistory(messages: readonly unknown[], options: HistoryOptions = {}): HistoryCheck {
  const opened = open(messages, options);
  return { format: opened.history.format.name, findings: findFaults(opened) };
}

/**
 * Mends what {@link checkHistory} finds, without changing its input. A valid history comes back as it is.
 *
 * @throws {@link InputError} if the list is in no known format.
 */
export function repairHistory<Message>(
  messages: readonly Message[],
  options: HistoryOptions = {},
): HistoryRepair<Message> {
  const opened = open(messages, options);
  const { changes, remaining } = mendFaults(opened);
  if (changes.length === 0) return { messages: [...messages], changes, remaining, deferred: [] };
  return {
    ...(writeList(opened.history, opened.entries) as Pick<HistoryRepair<Message>, "messages" | "deferred">),
    changes,
    remaining,
  };
}
