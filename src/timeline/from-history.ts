import { contentOf } from "../conversation/entry";
import { CallFeed } from "../formats/call-feed";
import { asBlocks } from "../formats/history/blocks";
import type { Format } from "../formats/history/format";
import { Item } from "../formats/history/view";
import { callReader } from "../formats/read-events";
import { nonEmpty, obtain, own, type JsonObject } from "../json/record";
import type { Pairer } from "../pairing/pairer";
import type { Finding } from "../repair/run-rules";
import type { Marked, Thread } from "./recording";

/** An object of a file, and its line. */
export interface Located {
  line: number;
  value: JsonObject;
}

/** A history's entries, with their pairs and findings. Each subagent that is in the same file is a thread of its own. */
export function threadsOfHistory(
  records: readonly Located[],
  format: Format,
  pairer: Pairer,
  findings: Map<number, Finding[]>,
): Thread[] {
  const feed = new CallFeed();
  const reader = callReader(format, feed);
  const seen = new Set<unknown>();
  const marked: { line: number; entry: Marked }[] = [];
  const numberEvents = (from: number) =>
    feed.events.slice(from).forEach((event) => (event.position = marked.length - 1));
  for (const { line, value } of records) {
    const before = feed.events.length;
    // A line that is written again shows once, but may be where a finding is.
    const isRepeat = value.uuid !== undefined && seen.size === seen.add(value.uuid).size;
    marked.push({
      line,
      entry: isRepeat
        ? {}
        : format.name === "claude-code"
          ? { ...value, pairs: undefined, findings: undefined }
          : entryOf(value, format),
    });
    reader.read(value);
    numberEvents(before);
  }
  const before = feed.events.length;
  reader.end?.();
  for (const event of feed.events.slice(before)) {
    const block = {
      type: "tool_use",
      id: event.tool_use_id,
      name: event.tool_name,
      input: records.find(({ value }) => value.toolUseId === event.tool_use_id)?.value.input,
    };
    event.position = marked.push({ line: Infinity, entry: { type: "assistant", message: { content: [block] } } }) - 1;
  }
  for (const pair of pairer.pair(feed.events)) {
    const entry = marked[pair.pre.position as number]?.entry;
    if (entry) entry.pairs = { ...entry.pairs, [pair.tool_use_id]: pair };
  }
  const byLine = new Map(marked.map(({ line, entry }) => [line, entry]));
  for (const [line, found] of findings) {
    if (byLine.has(line)) byLine.get(line)!.findings = found;
    else marked.push({ line, entry: { findings: found } });
  }

  const hasMain = marked.some(({ entry }) => contentOf(entry) && entry.isSidechain !== true);
  const threads = new Map<string | undefined, Thread>([[undefined, { entries: [] }]]);
  for (const { entry } of marked.sort((a, b) => a.line - b.line)) {
    const agent = hasMain && entry.isSidechain === true ? (nonEmpty(entry.agentId) ?? "sidechain") : undefined;
    obtain(threads, agent, () => ({ entries: [], agent })).entries.push(entry);
  }
  return [...threads.values()];
}

/** Another format's entry, as Claude Code would have written it. */
function entryOf(value: JsonObject, { messageOf, dialect }: Format): Marked {
  const message = messageOf(value);
  if (typeof value.summary === "string") return { type: "system", subtype: value.type, content: value.summary };
  const item = new Item(0);
  if (message) dialect.read(message, item);
  if (!message || !item.role) return {};
  const content = item.parts.flatMap((part) => {
    const block = part.block < 0 ? message : own(message.content, String(part.block));
    if (part.kind === "call") return { type: "tool_use", id: part.id, ...dialect.callOf(message, part) };
    if (part.kind === "result") return { type: "tool_result", tool_use_id: part.id, content: own(block, "content") };
    return part.block < 0 ? asBlocks(message.content ?? message.command ?? value.content) : (block ?? []);
  });
  const isSpoken = ["user", "assistant", "tool", "toolResult"].includes(message.role as string);
  return isSpoken ? { type: item.role, message: { content } } : { type: "system", subtype: message.role, content };
}
