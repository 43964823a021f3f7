import { contentOf } from "../conversation/entry";
import { splitMessageBlocks } from "../conversation/split-message-blocks";
import { CallFeed } from "../history/call-feed";
import { pathText, storedAt } from "../history/entry-parts";
import type { HistoryPart } from "../history/entry-reading";
import { readHistory } from "../history/read-history";
import type { ReadEntry, StoredHistory } from "../history/stored-history";
import { stringifyExactly } from "../json/exact-numbers";
import { isRecord, obtain, type JsonObject } from "../json/record";
import type { Pairer, ToolPair } from "../pairing/pairer";
import { positionOf } from "../repair/run-rules";
import { cutStrings } from "./cut-text";
import { findingsWithCommands, type CommandWriter } from "./mend-commands";
import { countedCall, type Marked, type Recorded, type Thread, UNMARKED } from "./recording";

/** What shows for one entry of the history. */
interface Shown {
  position: number;
  agent?: string;
  entries: Marked[];
  pairs: ToolPair[];
}

/** What the reading of a history needs. */
export interface HistoryReader {
  pairer: Pairer;
  commandFor: CommandWriter;
  /** Is given each piece of content that is kept to be shown. */
  onKept(content: unknown): void;
}

/** A history's entries, with their pairs and findings. Each subagent that is in the same file is a thread of its own. */
export function recordHistory(stored: StoredHistory, { pairer, commandFor, onKept }: HistoryReader): Recorded {
  const feed = new CallFeed(stored.format.traits);
  const seen = new Set<string>();
  const shown: Shown[] = [];
  let hasMain = false;

  const history = readHistory(stored, (read) => {
    const { link, agent, role } = read.reading;
    hasMain ||= role !== undefined && agent === undefined;
    // An entry that is written again shows once, but may be where a finding is.
    const isRepeat = link !== undefined && seen.has(link.id);
    if (link) seen.add(link.id);
    const before = feed.events.length;
    feed.add(read.reading);
    // An event names the entry that it came from, because a Pairer may copy its events.
    for (const event of feed.events.slice(before)) event.shownAt = shown.length;
    const entries = isRepeat ? [] : entriesOf(read, stored);
    for (const entry of entries) onKept(contentOf(entry));
    shown.push({ position: positionOf(stored, read.index), agent, entries, pairs: [] });
  });

  const before = feed.events.length;
  feed.end();
  for (const event of feed.events.slice(before)) {
    const content = [blockOf(feed.announced.get(event.tool_use_id!)!, {})];
    event.shownAt = shown.length;
    shown.push({ position: Infinity, entries: [{ type: "assistant", message: { content } }], pairs: [] });
  }
  const pairs = pairer.pair(feed.events);
  for (const pair of pairs) shown[pair.pre.shownAt as number]?.pairs.push(pair);

  const byPosition = new Map(shown.map(({ position, entries }) => [position, entries[0]]));
  const byLocation = new Map(shown.flatMap(({ entries }) => entries.map((entry) => [entry.shownLocation, entry])));
  for (const { finding, position } of findingsWithCommands(history, stored, commandFor)) {
    let entry = byLocation.get(finding.location) ?? byPosition.get(position);
    if (!entry) {
      entry = {};
      byPosition.set(position, entry);
      shown.push({ position, entries: [entry], pairs: [] });
    }
    entry.findings ??= [];
    entry.findings.push(finding);
  }

  const threads = new Map<string | undefined, Thread>([[undefined, { entries: [] }]]);
  for (const { entries, pairs, agent: own } of shown.sort((a, b) => a.position - b.position)) {
    const agent = hasMain ? own : undefined;
    const thread = obtain(threads, agent, () => ({ entries: [], agent }));
    attachPairs(entries, pairs);
    for (const entry of entries) thread.entries.push(entry);
  }
  return { threads: [...threads.values()], calls: pairs.map(countedCall) };
}

/** Calls that share an id take its pairs in order. A call that was only written again has the pair before it. */
function attachPairs(entries: readonly Marked[], pairs: readonly ToolPair[]): void {
  const byId = new Map<unknown, ToolPair[]>();
  for (const pair of pairs) obtain(byId, pair.tool_use_id, () => []).push(pair);
  for (const block of entries.flatMap((entry) => contentOf(entry))) {
    if (!isRecord(block)) continue;
    const left = byId.get(block.id) ?? [];
    block.pair = left.length > 1 ? left.shift() : left[0];
  }
}

/** An entry of any format, as the entries that a Reorderer takes. */
function entriesOf({ index, entry, reading }: ReadEntry, { format, placeOf }: StoredHistory): Marked[] {
  const { role, parts, skipped } = reading;
  const display = format.display?.(entry);
  if (display) return splitMessageBlocks([cutStrings({ ...display, ...UNMARKED })]);
  if (!role) return [];
  const said = parts.filter(saysSomething);
  const shownMark = skipped ? "aborted" : undefined;
  if (skipped && said.length === 0) {
    const content = [{ type: "text", text: "(no answer)" }];
    return [{ type: role, message: { content }, shownMark, isEmptyAnswer: true }];
  }
  return said.map((part) => {
    const content = [cutStrings(blockOf(part, entry))];
    const shownLocation = placeOf(index) + pathText(part.path);
    if (role === "system") return { type: "system", subtype: "system", content, shownLocation };
    return { type: part.type === "result" ? "user" : role, message: { content }, shownLocation, shownMark };
  });
}

function saysSomething(part: HistoryPart): boolean {
  if (part.type === "text") return part.text !== "";
  // A note inside a message only repeats or adorns what its other parts show.
  if (part.type === "note") return part.path.length === 0;
  return part.type !== "emptyCalls";
}

function blockOf(part: HistoryPart, entry: JsonObject): JsonObject {
  switch (part.type) {
    case "call":
      return { type: "tool_use", id: part.id, name: part.name, input: part.input };
    case "result":
      return { type: "tool_result", tool_use_id: part.id, content: part.content };
    case "text":
      return { type: "text", text: part.text };
    case "thinking":
      return { type: "thinking", thinking: part.text };
    case "media":
      return { type: "image" };
    default:
      return { type: "text", text: stringifyExactly(storedAt(entry, part.path), 2) };
  }
}
