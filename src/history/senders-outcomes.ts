import type { EntryReading } from "./entry-reading";
import type { HistoryFormat } from "./history-format";

/** A reading in an API's format, with the outcomes that the agents which use that API tell in their own words. */
export function withSendersOutcomes(
  reading: EntryReading,
  senders: readonly NonNullable<HistoryFormat["requests"]>[],
): EntryReading {
  if (!reading.parts.some(({ type }) => type === "result")) return reading;
  const parts = reading.parts.map((part) => {
    const outcome = part.type === "result" && senders.map((sender) => sender.outcomeOf(part)).find(Boolean);
    return outcome ? { ...part, outcome } : part;
  });
  return { ...reading, parts };
}
