import { contentOf } from "../conversation/entry";
import { CallFeed } from "../history/call-feed";
import { storedAt } from "../history/entry-parts";
import type { HistoryPart } from "../history/entry-reading";
import type { HistoryFormat } from "../history/history-format";
import { readHistory } from "../history/read-history";
import type { ReadEntry, StoredHistory } from "../history/stored-history";
import { isRecord, obtain, type JsonObject } from "../json/record";
import type { Pairer, ToolPair } from "../pairing/pairer";
import { placeFaults, positionOf, type Finding } from "../repair/run-rules";
import { shortenStrings } from "../sources/read-events";
import { MAX_TEXT, type Marked, type Thread } from "./recording";

/** What shows for one entry of the history. */
interface Shown {
  position: number;
  agent?: string;
  entries: Marked[];
  pairs: ToolPair[];
}

/** A history's entries, with their pairs and findings. Each subagent that is in the same file is a thread of its own. */
export function threadsOfHistory(stored: StoredHistory, pairer: Pairer): Thread[] {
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
    const entries = isRepeat ? [] : entriesOf(read, stored.format);
    shown.push({ position: positionOf(stored, read.index), agent, entries, pairs: [] });
  });

  const before = feed.events.length;
  feed.end();
  for (const event of feed.events.slice(before)) {
    const content = [blockOf(feed.announced.get(event.tool_use_id!)!, {})];
    event.shownAt = shown.length;
    shown.push({ position: Infinity, entries: [{ type: "assistant", message: { content } }], pairs: [] });
  }
  for (const pair of pairer.pair(feed.events)) shown[pair.pre.shownAt as number]?.pairs.push(pair);

  const findings = new Map<number, Finding[]>();
  for (const { finding, position } of placeFaults(history, stored)) obtain(findings, position, () => []).push(finding);
  const byPosition = new Map(shown.map((one) => [one.position, one]));
  for (const [position, found] of findings) {
    const entry = byPosition.get(position)?.entries[0];
    if (entry) entry.findings = found;
    else shown.push({ position, entries: [{ findings: found }], pairs: [] });
  }

  const threads = new Map<string | undefined, Thread>([[undefined, { entries: [] }]]);
  for (const { entries, pairs, agent: own } of shown.sort((a, b) => a.position - b.position)) {
    const agent = hasMain ? own : undefined;
    const thread = obtain(threads, agent, () => ({ entries: [], agent }));
    attachPairs(entries, pairs);
    for (const entry of entries) thread.entries.push(entry);
  }
  return [...threads.values()];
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
function entriesOf({ entry, reading: { role, parts } }: ReadEntry, format: HistoryFormat): Marked[] {
  const display = format.display?.(entry);
  if (display) return [shortenStrings({ ...display, findings: undefined }, MAX_TEXT)];
  if (!role) return [];
  const said = parts.filter(saysSomething);
  return said.map((part) => {
    const content = [shortenStrings(blockOf(part, entry), MAX_TEXT)];
    if (role === "system") return { type: "system", subtype: "system", content };
    return { type: part.type === "result" ? "user" : role, message: { content } };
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
      return { type: "text", text: JSON.stringify(storedAt(entry, part.path), null, 2) };
  }
}
