import { CallFeed } from "../src/history/call-feed";
import { readEntries } from "../src/history/stored-history";

/** A history's calls and results, as the events that a Pairer reads. */
export function eventsOfHistory(history) {
  const feed = new CallFeed(history.format.traits);
  for (const { reading } of readEntries(history)) feed.add(reading);
  feed.end();
  return feed.events;
}
