import { nonEmpty, own, type JsonObject } from "../json/record";
import { Answer, type AnswerEvent } from "./answer";
import type { BridgeEvent, DoneEvent, ToolCallEndEvent } from "./bridge-event";

/** A turn's answer while the CLI may still take parts of it back. It keeps what the CLI keeps for the model. */
export class Draft {
  readonly answer = new Answer();
  /** Whether the model has begun a message. */
  hasBegun = false;
  /** What the CLI said in place of the current message, when it gave up on that. */
  apiError?: string;
  private model?: string;
  /** The blocks of a message that has not ended well. If another message starts, it is a second try of these. */
  private unsure: number[] = [];
  /** The block that has started and not ended. */
  private open?: number;
  /** The CLI names a block by the uuid of its `assistant` line, which comes just before the block's end. */
  private readonly blockOfUuid = new Map<unknown, number>();
  private readonly hostCalls = new Map<number, ToolCallEndEvent>();
  /** The blocks that were taken back. The CLI may name one twice. */
  private readonly gone = new Set<number>();
  /** Those of them that the host has yet to hear of. */
  private untold: number[] = [];

  /** Takes a line of the CLI's with its events, and gives the events that still count. */
  follow(line: JsonObject, events: BridgeEvent[]): BridgeEvent[] {
    if (line.parent_tool_use_id) return events;
    for (const uuid of [line.supersedes ?? [], line.retracted_message_uuids ?? []].flat())
      this.withdraw(this.blockOfUuid.get(uuid));
    if (line.type === "assistant") this.noteAssistantLine(line);
    if (own(line.event, "type") === "message_start") {
      this.begin(own(line.event, "message"));
      return [];
    }
    const done = events.find((event) => event.type === "done");
    if (done) this.end(done);
    return events;
  }

  /** Adds an event to the answer, and gives it as the host is to get it. */
  add(streamed: AnswerEvent): AnswerEvent {
    const event = { ...streamed };
    if (this.untold.length > 0) event.withdrawn = this.untold.splice(0);
    if (event.type === "thinking_end" && this.model) event.model = this.model;
    if (event.type.endsWith("_start")) {
      this.open = event.contentIndex;
      this.unsure.push(event.contentIndex);
    }
    if (event.type.endsWith("_end") || event.type === "toolcall_settled") this.open = undefined;
    if (event.type === "toolcall_end") this.hostCalls.set(event.contentIndex, event);
    if (event.type === "toolcall_settled") this.hostCalls.delete(event.contentIndex);
    this.answer.add(event);
    return event;
  }

  /** One event for each call of the model's that is meant for the host. */
  get callsForHost(): ToolCallEndEvent[] {
    return [...this.hostCalls.values()];
  }

  private noteAssistantLine(line: JsonObject): void {
    if (line.error) {
      const [block] = [own(line.message, "content")].flat();
      this.apiError = nonEmpty(own(block, "text"));
    } else if (this.open !== undefined) {
      this.blockOfUuid.set(line.uuid, this.open);
    }
  }

  private begin(message: unknown): void {
    for (const contentIndex of this.unsure.splice(0)) this.withdraw(contentIndex);
    this.hasBegun = true;
    this.open = undefined;
    this.apiError = undefined;
    this.model = nonEmpty(own(message, "model"));
  }

  /** When a stream breaks, the CLI ends the message itself, with no stop reason, and keeps only its whole blocks. */
  private end({ stopReason }: DoneEvent): void {
    const whole = new Set(this.blockOfUuid.values());
    this.unsure = stopReason === null ? this.unsure.filter((contentIndex) => !whole.has(contentIndex)) : [];
  }

  private withdraw(contentIndex: number | undefined): void {
    if (contentIndex === undefined || this.gone.has(contentIndex)) return;
    this.gone.add(contentIndex);
    this.answer.remove(contentIndex);
    this.hostCalls.delete(contentIndex);
    this.untold.push(contentIndex);
  }
}
