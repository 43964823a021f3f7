// A log of edits is played once, as it is opened. From then on it is a list like any other, until a repair writes it.

import { isRecord, type JsonObject } from "../json/record";
import { causeOf } from "../text/cause";
import { InputError } from "../text/input-error";
import type { ReplayedEntry } from "./edit-log";
import type { EntryMemo } from "./entry-memo";
import type { History } from "./history";
import type { StoredHistory } from "./stored-history";
import { rewriteOf, writeList } from "./write-history";

/** What is kept of a log that has been played. */
export interface ReplayedLog {
  /** The indexes of the entries that are no longer on the list. */
  dropped: ReadonlySet<number>;
  /** Orders the entries among the file's lines. */
  positions: readonly number[];
  /** The records, where they were given as a list. */
  records?: readonly unknown[];
}

/** Several entries may come from one line, or from an earlier one, and must still sort in the list's order. */
const POSITION_STEP = 2 ** -20;

/** A history with the entries that its records come to. One that is no log of edits is given back as it is. */
export function replayed(stored: StoredHistory): StoredHistory {
  const { format, source, lines, placeOf } = stored;
  if (!format.log) return stored;

  function* records(): Generator<JsonObject> {
    for (const record of stored.entries) yield isRecord(record) ? record : {};
  }

  let played: ReplayedEntry[];
  try {
    played = format.log.replay(records());
  } catch (error) {
    if (InputError.is(error)) throw error;
    throw new InputError(source, `the format "${format.name}" failed: ${causeOf(error)}`);
  }
  const dropped = new Set<number>();
  const positions: number[] = [];
  for (const [index, { record, isDropped }] of played.entries()) {
    if (isDropped) dropped.add(index);
    positions.push(Math.max(lines?.lineOf[record] ?? record, (positions.at(-1) ?? -1) + POSITION_STEP));
  }
  const list = played.map(({ entry }) => entry);
  const log = { dropped, positions, records: stored.list };
  return { ...stored, entries: list, list, log, placeOf: (index) => placeOf(played[index]!.record) };
}

/** The records that a repair adds to a log. What the log already has stays, so its past can still be read. */
export function addedRecords(history: History, { format, list, log, lines }: StoredHistory): JsonObject[] {
  const entries = list as JsonObject[];
  const outputs = rewriteOf(history).render((index) => entries[index]!);
  // The owner passes over a torn line, but can't do without the header.
  const hasLostHeader = lines?.tornLines.some(({ line, entries }) => line === 1 && entries.length === 0);
  if (outputs.size === 0 && !hasLostHeader) return [];
  const mended = entries.flatMap((_, index) => (log!.dropped.has(index) ? [] : (outputs.get(index) ?? [index])));
  return format.log!.replace(mended.map((output) => (typeof output === "number" ? entries[output]! : output)));
}

/** A history that is in memory, after the edits to its view. A document that holds the list itself gets the new list. */
export function writeStored(history: History, stored: StoredHistory, memo?: EntryMemo): ReturnType<typeof writeList> {
  const written = writeList(history, stored.list!, memo);
  if (!stored.log || stored.body) return written;
  return { ...written, messages: [...stored.log.records!, ...addedRecords(history, stored)] };
}
