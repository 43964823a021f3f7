// The edits are those that Gemini CLI 0.72.0 plays as it loads a session.

import { deriveUuid } from "../../conversation/derive-uuid";
import type { EditLog, ReplayedEntry } from "../../history/edit-log";
import { isRecord, listOf, own, type JsonObject } from "../../json/record";
import { callsOf, isHeader, listedCalls, NO_PROJECT_HASH, partsIn, responseIn } from "./messages";
import { withResultsOnce } from "./results-once";

/** A message of the list. */
interface Listed extends ReplayedEntry {
  /** The index of the record that first wrote it. */
  since: number;
}

const isMessage = (value: unknown): value is JsonObject => typeof own(value, "id") === "string";

/** The list of messages, as the records so far have left it. */
class MessageList {
  private header: ReplayedEntry | undefined;
  private live = new Map<unknown, Listed>();
  private readonly dropped: Listed[] = [];

  play(record: JsonObject, index: number): void {
    const { $rewindTo, $patch, $set, messages } = record;
    if (typeof $rewindTo === "string") this.rewind($rewindTo);
    else if (isRecord($patch)) this.patch($patch);
    else if (typeof record.id === "string") this.put(record, index);
    else if (isRecord($set)) this.set($set, index);
    else if (isHeader(record)) {
      this.noteHeader(record, index);
      for (const message of listOf(messages).filter(isMessage)) this.put(message, index);
    }
    // Gemini CLI passes over any other record. It is handed on, so that a call in it is not missed.
    else this.dropped.push({ entry: record, record: index, since: index, isDropped: true });
  }

  /** The list, with what was dropped from it at the places where that was written. */
  entries(): ReplayedEntry[] {
    const entries = this.header ? [this.header] : [];
    const dropped = this.dropped.toSorted((a, b) => a.since - b.since);
    let next = 0;
    for (const message of withResultsOnce([...this.live.values()])) {
      while (next < dropped.length && dropped[next]!.since < message.since) entries.push(dropped[next++]!);
      entries.push(message);
    }
    return entries.concat(dropped.slice(next));
  }

  private noteHeader({ sessionId, projectHash }: JsonObject, record: number): void {
    this.header ??= { entry: { sessionId, projectHash }, record };
  }

  /** A message that is written again keeps its place. */
  private put(entry: JsonObject, record: number, before = this.live): void {
    this.live.set(entry.id, { entry, record, since: before.get(entry.id)?.since ?? record });
  }

  private set(fields: JsonObject, index: number): void {
    if (isHeader(fields)) this.noteHeader(fields, index);
    if (!Array.isArray(fields.messages)) return;
    const before = this.live;
    this.live = new Map();
    for (const message of fields.messages.filter(isMessage)) this.put(message, index, before);
    this.keepDropped([...before.values()].filter(({ entry }) => !this.live.has(entry.id)));
  }

  /** The message itself goes too. An id that is not on the list empties it. */
  private rewind(id: string): void {
    const ids = [...this.live.keys()];
    this.remove(ids.slice(Math.max(0, ids.indexOf(id))));
  }

  private patch(patch: JsonObject): void {
    for (const update of [patch, ...listOf(patch.updates)].filter(isMessage)) {
      const message = this.live.get(update.id);
      if (message) message.entry = updated(message.entry, update);
    }
    if (Array.isArray(patch.removeIds)) this.remove(patch.removeIds);
    for (const id of Array.isArray(patch.orderIds) ? new Set(patch.orderIds) : []) {
      const message = this.live.get(id);
      if (this.live.delete(id)) this.live.set(id, message!);
    }
  }

  private remove(ids: readonly unknown[]): void {
    const removed = new Set(ids);
    const messages = [...this.live.values()].filter(({ entry }) => removed.has(entry.id));
    for (const id of ids) this.live.delete(id);
    this.keepDropped(messages);
  }

  /** A compression writes the last turns again under new ids. Their calls and results must not show a second time. */
  private keepDropped(messages: Listed[]): void {
    if (messages.length === 0) return;
    const stillListed = new Set([...this.live.values()].flatMap(({ entry }) => callsOf(entry).map(keyOf)));
    for (const message of withResultsOnce(messages)) {
      const keys = [...callsOf(message.entry), ...responsesOf(message.entry)].map(keyOf);
      const isCopied = keys.length > 0 && keys.every((key) => stillListed.has(key));
      if (!isCopied) this.dropped.push({ ...message, isDropped: true });
    }
  }
}

const keyOf = ({ name, id }: JsonObject) => JSON.stringify([name, id]);

function responsesOf({ content }: JsonObject): JsonObject[] {
  return partsIn(content).map(responseIn).filter(isRecord);
}

/** Gemini CLI would answer a call of the list that the content no longer has, and so bring back a mended orphan. */
function withoutStaleCalls(message: JsonObject): JsonObject {
  const ids = new Set(callsOf(message).map(({ id }) => id));
  const toolCalls = listedCalls(message).filter(({ id }) => ids.has(id));
  return toolCalls.length < listedCalls(message).length ? { ...message, toolCalls } : message;
}

function updated(message: JsonObject, update: JsonObject): JsonObject {
  const patched = update.content === undefined ? { ...message } : { ...message, content: update.content };
  const results = new Map(listedCalls(update).flatMap((call) => ("result" in call ? [[call.id, call.result]] : [])));
  if (results.size === 0 || !Array.isArray(message.toolCalls)) return patched;
  const toolCalls = listedCalls(message).map((call) =>
    results.has(call.id) ? { ...call, result: results.get(call.id) } : call,
  );
  return { ...patched, toolCalls };
}

/** A session's file. The `messages` of the older one-document form are played as records that each add a message. */
export const sessionLog: EditLog = {
  replay(records) {
    const list = new MessageList();
    let index = 0;
    for (const record of records) list.play(record, index++);
    return list.entries();
  },
  replace(entries) {
    const messages = entries.filter(isMessage).map(withoutStaleCalls);
    if (entries.some(isHeader)) return [{ $set: { messages } }];
    const sessionId = deriveUuid(messages.map(({ id }) => id).join());
    const times = { startTime: messages[0]?.timestamp, lastUpdated: messages.at(-1)?.timestamp };
    return [{ $set: { sessionId, projectHash: NO_PROJECT_HASH, ...times, messages } }];
  },
};
