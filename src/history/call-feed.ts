import { inputSummary } from "../conversation/input-summary";
import { sameJson } from "../json/difference";
import { MOST_SHARING_AN_ID } from "../json/limits";
import { obtain } from "../json/record";
import { timeOf } from "../json/time-of";
import type { HookEvent } from "../pairing/pairer";
import { resultOutcome, SeparateOutcomes, setOutcome } from "./call-outcomes";
import { isCallOrResult } from "./entry-parts";
import type { CallPart, EntryReading, HistoryPart, ResultPart } from "./entry-reading";
import type { FormatTraits } from "./history-format";
import { Repeats } from "./shared-ids";

/** An event with the time at which it was written: milliseconds since 1970, or NaN. */
interface TimedEvent extends HookEvent {
  timestamp: number;
}

/** What the feed knows of one agent. */
interface Agent {
  openCalls: number;
  /** How often its open calls have been closed. */
  stops: number;
  lastRole?: EntryReading["role"];
  lastGroup?: string;
}

/** A call that has no result yet. */
interface Unanswered {
  pre: TimedEvent;
  input: unknown;
  /** Its agent's count of stops when it was made. */
  stops: number;
}

/** The two halves of one id, which several calls of a turn may share. Once they have met, both are let go. */
interface Waiting {
  calls?: Unanswered[];
  post?: TimedEvent;
}

/** What a feed keeps. */
export interface FeedOptions {
  /** Each call has its whole input, and each change of the working folder is an event. */
  keepsInputs?: boolean;
}

/** The clock may tick between two lines that are written together. */
const BATCH_MS = 1;

const MET: Waiting = {};

/**
 * Turns a history's calls and results, on whatever branch, into the hook events that a Pairer reads. By default it keeps a
 * summary of each input and no output, so a history of any size fits in memory.
 */
export class CallFeed {
  readonly events: HookEvent[] = [];
  /** The calls that were only announced so far. That is all that a kill in mid-stream leaves of one. */
  readonly announced = new Map<string, CallPart>();
  private readonly separateOutcomes = new SeparateOutcomes();
  private readonly waiting = new Map<string, Waiting>();
  private readonly agents = new Map<unknown, Agent>();
  private repeats = new Repeats();
  private cwd?: string;

  constructor(
    private readonly traits: FormatTraits = {},
    private readonly options: FeedOptions = {},
  ) {}

  add(reading: EntryReading): void {
    const { role, cwd, parts } = reading;
    if (this.options.keepsInputs && cwd && cwd !== this.cwd) {
      this.cwd = cwd;
      this.events.push({ hook_event_name: "CwdChanged", cwd });
    }
    if (!role) {
      for (const part of parts) {
        if (!hasId(part)) continue;
        if (part.type === "call" && !this.waiting.has(part.id)) this.announced.set(part.id, part);
        if (part.type === "result") this.separateOutcomes.add(part, this.events.length);
      }
      return;
    }
    // A compaction may write earlier entries again, under their old ids.
    if (parts.some(hasId) && this.repeats.isRepeat(reading)) return;
    this.noteTurn(reading);
    for (const part of parts) {
      if (!hasId(part)) continue;
      this.announced.delete(part.id);
      if (part.type === "call") this.call(part, reading);
      else this.result(part, reading);
    }
    if (reading.endsRun) this.stop(reading.agent);
  }

  /** Marks the outcomes that were told apart, and feeds the calls that were only announced. */
  end(): void {
    this.separateOutcomes.applyTo(this.events);
    for (const part of this.announced.values()) this.call(part, { parts: [] });
    // These hold every id of the history, and the caller now needs the room for its pairs.
    this.waiting.clear();
    this.repeats = new Repeats();
  }

  private call({ id, name, input }: CallPart, { timestamp, agent }: EntryReading): void {
    const pre: TimedEvent = {
      hook_event_name: "PreToolUse",
      tool_use_id: id,
      tool_name: name,
      tool_input: this.options.keepsInputs ? input : inputSummary(input),
      agent_id: agent,
      timestamp: timeOf(timestamp),
    };
    this.events.push(pre);
    const waiting = this.waiting.get(id);
    if (waiting?.post) return this.meet(pre, waiting.post, waiting);
    const caller = this.agentOf(agent);
    caller.openCalls++;

    const open = waiting?.calls?.filter((call) => this.isOpen(call)) ?? [];
    const same = open.find((call) => call.pre.tool_name === name && sameJson(call.input, input));
    if (same) {
      pre.tool_input = same.pre.tool_input;
      return;
    }
    // Two inputs may have one summary, and the Pairer would then take this call for a second delivery.
    if (open.length > 0) pre.tool_input = input;
    if (open.length === MOST_SHARING_AN_ID) open.shift();
    open.push({ pre, input, stops: caller.stops });
    this.waiting.set(id, { calls: open });
  }

  private isOpen({ pre, stops }: Unanswered): boolean {
    return stops === this.agentOf(pre.agent_id).stops;
  }

  private result(part: ResultPart, { timestamp }: EntryReading): void {
    // Results that share an id answer its calls in order.
    const waiting = this.waiting.get(part.id);
    const pre = waiting?.calls?.shift()?.pre;
    const post = {
      hook_event_name: "PostToolUse",
      // Reuse the call's id string, so that a long history holds each id once.
      tool_use_id: pre?.tool_use_id ?? part.id,
      duration_ms: part.durationMs ?? null,
      timestamp: timeOf(timestamp),
    };
    setOutcome(post, resultOutcome(part));
    this.events.push(post);
    if (!waiting) this.waiting.set(part.id, { post });
    if (!waiting || !pre) return;
    this.meet(pre, post, waiting);
    const agent = this.agentOf(pre.agent_id);
    agent.openCalls = Math.max(0, agent.openCalls - 1);
  }

  /** Once the model has begun another answer, the agent's calls that are still open are not running. */
  private noteTurn({ role, group, agent: agent_id }: EntryReading): void {
    const agent = this.agentOf(agent_id);
    const followsAnswer = agent.lastRole === "assistant";
    agent.lastRole = role;
    if (role !== "assistant") return;
    const goesOn = group === undefined ? followsAnswer && this.traits.mergesAnswers : group === agent.lastGroup;
    agent.lastGroup = group;
    if (!goesOn) this.stop(agent_id);
  }

  private stop(agent_id: string | undefined): void {
    const agent = this.agentOf(agent_id);
    if (agent.openCalls === 0) return;
    this.events.push({ hook_event_name: "Stop", agent_id });
    agent.openCalls = 0;
    agent.stops++;
  }

  private meet(pre: TimedEvent, post: TimedEvent, { calls }: Waiting): void {
    // Timestamps are not monotonic, and a duration below zero is no duration.
    const elapsed = post.timestamp - pre.timestamp;
    if (this.traits.writesInBatches ? elapsed > BATCH_MS : elapsed >= 0) post.duration_ms ??= Math.round(elapsed);
    if (!calls?.length) this.waiting.set(pre.tool_use_id!, MET);
  }

  private agentOf(id: unknown): Agent {
    return obtain(this.agents, id, () => ({ openCalls: 0, stops: 0 }));
  }
}

function hasId(part: HistoryPart): part is CallPart | ResultPart {
  return isCallOrResult(part) && part.id !== "";
}
