import { inputSummary } from "../conversation/input-summary";
import { nonEmpty, type JsonObject } from "../json/record";
import type { HookEvent } from "../pairing/pairer";
import type { Dialect } from "./history/format";
import { Item, Outcome } from "./history/view";

/** When a call or a result was written, and by which subagent. */
export interface Occasion {
  timestamp?: unknown;
  agent?: string;
}

/** Reads one format's records into a feed. */
export interface CallReader {
  read(record: JsonObject): void;
  /** Whether all that `read` uses of a record is right in this draft of it. */
  takesDraft?(draft: JsonObject): boolean;
  end?(): void;
}

/** An event with the time at which it was written: milliseconds since 1970, or NaN. */
interface TimedEvent extends HookEvent {
  timestamp: number;
}

/**
 * Turns a history's calls and results into the hook events that a Pairer reads. It keeps a summary of each input and
 * no output, so a history of any size fits in memory.
 */
export class CallFeed {
  readonly events: HookEvent[] = [];
  /** By id: the call that waits for its result, a result that came first, or null once they have met. */
  private readonly waiting = new Map<unknown, TimedEvent | null>();
  private readonly openByAgent = new Map<unknown, number>();

  has(id: unknown): boolean {
    return this.waiting.has(id);
  }

  /** Feeds a message's calls and results, a server tool's too. */
  message(dialect: Dialect, message: JsonObject, occasion: Occasion): void {
    const item = new Item(0);
    dialect.read(message, item);
    for (const part of item.parts) {
      if (part.kind === "result" || part.kind === "serverResult") this.result(part.id, part.outcome, occasion);
      if (part.kind !== "call" && part.kind !== "serverCall") continue;
      const { name, input } = dialect.callOf(message, part);
      this.call(part.id, name, input, occasion);
    }
  }

  call(id: unknown, name: unknown, input: unknown, { timestamp, agent }: Occasion): void {
    if (!nonEmpty(id)) return;
    const tool_input = inputSummary(input);
    const pre = {
      hook_event_name: "PreToolUse",
      tool_use_id: id as string,
      tool_name: name,
      tool_input,
      agent_id: agent,
      timestamp: timeOf(timestamp),
    };
    this.events.push(pre);
    const early = this.waiting.get(id);
    if (early && !isPre(early)) return this.meet(pre, early);
    this.waiting.set(id, pre);
    this.count(agent, 1);
  }

  result(id: unknown, outcome: Outcome, { timestamp }: Occasion): void {
    if (!nonEmpty(id)) return;
    const hook_event_name = outcome === Outcome.Success ? "PostToolUse" : "PostToolUseFailure";
    const pre = this.waiting.get(id);
    // One string for both.
    const tool_use_id = pre?.tool_use_id ?? (id as string);
    const post = { hook_event_name, tool_use_id, duration_ms: null, timestamp: timeOf(timestamp) };
    this.events.push(post);
    if (pre === undefined) this.waiting.set(id, post);
    if (!pre || !isPre(pre)) return;
    this.meet(pre, post);
    this.count(pre.agent_id, -1);
  }

  /** The model has begun another message, so the agent's calls that are still open are not running. */
  nextTurn(agent?: string): void {
    if (this.openByAgent.get(agent)) this.events.push({ hook_event_name: "Stop", agent_id: agent });
    this.openByAgent.delete(agent);
  }

  private meet(pre: TimedEvent, post: TimedEvent): void {
    // Timestamps are not monotonic, and a duration below zero is no duration.
    if (post.timestamp >= pre.timestamp) post.duration_ms = Math.round(post.timestamp - pre.timestamp);
    this.waiting.set(pre.tool_use_id, null);
  }

  private count(agent: unknown, change: number): void {
    this.openByAgent.set(agent, Math.max(0, (this.openByAgent.get(agent) ?? 0) + change));
  }
}

/** Milliseconds since 1970, or NaN. */
export function timeOf(timestamp: unknown): number {
  return typeof timestamp === "number" ? timestamp : typeof timestamp === "string" ? Date.parse(timestamp) : NaN;
}

function isPre(event: HookEvent): boolean {
  return event.hook_event_name === "PreToolUse";
}
