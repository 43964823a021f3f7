import { contentText } from "../../formats/stored-fields";
import type { EntryReading } from "../../history/entry-reading";
import type { EntryReader } from "../../history/history-format";
import { isRecord, obtain, own, type JsonObject } from "../../json/record";
import { outputOf, readEvent } from "./read-event";

/** Where the main agent, or one subagent, stands. */
interface Thread {
  /** The calls of its last answer that have no result yet. */
  openCalls: Set<string>;
  /** The index of that answer's first event. */
  answerAt: number;
  /** The first event that a compaction under way does not summarise. */
  compactsUpTo?: number;
}

/** Reads the events of one session in order, since several mean something only with those before them. */
export class SessionReader implements EntryReader {
  private readonly known = { tools: new Map<unknown, string>(), assets: new Map<unknown, string>() };
  private readonly threads = new Map<string | undefined, Thread>();
  /** The commands that the user ran with `!`, by their call's id. */
  private readonly userCommands = new Map<unknown, string>();
  private hasAnswers = false;

  read(line: JsonObject, index: number): EntryReading | undefined {
    const reading = readEvent(line, this.known);
    const { type, data } = line;
    if (!reading || !isRecord(data)) return reading;
    const thread = obtain(this.threads, reading.agent, (): Thread => ({ openCalls: new Set(), answerAt: index }));
    const unsent = (): EntryReading => ({ parts: [], timestamp: reading.timestamp, agent: reading.agent });

    switch (type) {
      case "session.binary_asset":
        if (typeof data.data === "string") this.known.assets.set(data.assetId, data.data);
        return reading;
      case "tool.user_requested":
        this.userCommands.set(data.toolCallId, contentText(own(data.arguments, "command") ?? data.arguments));
        return reading;
      case "assistant.message":
        this.hasAnswers = true;
        thread.openCalls.clear();
        this.open(reading, thread, index);
        return reading;
      case "tool.execution_start":
        // A start repeats a request. It is the call itself only in a log from which the answers were filtered out.
        if (this.known.tools.has(data.toolCallId) || this.userCommands.has(data.toolCallId)) return unsent();
        // A repair gives an id to a request that has none, and its start then still has none.
        if (!data.toolCallId && this.hasAnswers) return unsent();
        this.open(reading, thread, index);
        return { ...reading, group: String(thread.answerAt) };
      case "tool.execution_complete": {
        thread.openCalls.delete(data.toolCallId as string);
        const command = this.userCommands.get(data.toolCallId);
        if (command === undefined) return reading;
        return { ...unsent(), summary: `I ran this command:\n${command}\n\nIts output:\n${outputOf(data)}` };
      }
      case "session.compaction_start":
        // The session goes on while the summary is written, and what it says meanwhile is kept.
        thread.compactsUpTo = thread.openCalls.size > 0 ? thread.answerAt : index;
        return reading;
      case "session.compaction_complete":
        if (reading.restarts) reading.restarts = { keepsFrom: thread.compactsUpTo };
        thread.compactsUpTo = undefined;
        return reading;
      default:
        // A notice that arrives while calls run is sent after their results, so it displaces none.
        if (reading.injected) return thread.openCalls.size > 0 ? unsent() : reading;
        if (type === "user.message" || type === "abort") thread.openCalls.clear();
        return reading;
    }
  }

  private open({ parts }: EntryReading, thread: Thread, index: number): void {
    if (thread.openCalls.size === 0) thread.answerAt = index;
    for (const part of parts) {
      if (part.type !== "call") continue;
      thread.openCalls.add(part.id);
      this.known.tools.set(part.id, part.name);
    }
  }
}
