import type { JsonObject } from "../json/record";

/**
 * For a file whose lines are edits to a list, so that no line can be read alone. Its lines are called records. The
 * format's `read` and `write` get the entries that `replay` gives, and only `recognises` gets records too. All the
 * entries are held in memory.
 */
export interface EditLog {
  /** Plays all the records as their owner does. Each call must be in one entry only, and so must each result. */
  replay(records: Iterable<JsonObject>): ReplayedEntry[];
  /** The records that make these entries the whole list, when they are added at the end. A repair adds them. */
  replace(entries: readonly JsonObject[]): JsonObject[];
}

/** An entry as a log's edits have left it. */
export interface ReplayedEntry {
  /** It may be put together from several records. */
  entry: JsonObject;
  /** The index of the record that a message about it should name. */
  record: number;
  /** An edit took it off the list. Its calls are still shown and judged, but it is not checked, mended or converted. */
  isDropped?: boolean;
}
