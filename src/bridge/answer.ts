import { inputSummary } from "../conversation/input-summary";
import type { BlockEvent, BridgeEvent } from "./bridge-event";
import type { AssistantMessage, SettledCall, ToolCallBlock } from "./host-message";

type Block = AssistantMessage["content"][number];

/** An event that belongs to one block. */
export type AnswerEvent = Extract<BridgeEvent, Pick<BlockEvent<string>, "contentIndex">>;

/** Builds a turn's answer from its events, as they come. */
export class Answer {
  /** The blocks so far. A call that is still streaming has no arguments yet. */
  readonly content: AssistantMessage["content"] = [];
  /** By `contentIndex`. There are several where one call of the model's has become several of the host's. */
  private readonly groups = new Map<number, Block[]>();
  private readonly unfinished = new Set<Block>();

  /** Takes an event of a block, and gives that block's place in `content`. */
  add(event: AnswerEvent): number {
    for (const contentIndex of event.withdrawn ?? []) this.remove(contentIndex);
    const group = this.groups.get(event.contentIndex) ?? [];
    const held = group.at(-1);
    const block = next(held, event);
    const isFurtherCall = event.type === "toolcall_end" && held?.type === "toolCall" && !this.unfinished.has(held);
    if (block !== held) this.replace(event.contentIndex, isFurtherCall ? [...group, block] : [block]);
    if (event.type === "toolcall_start") this.unfinished.add(block);
    return this.content.lastIndexOf(block);
  }

  /** The calls for the host to run. */
  get calls(): ToolCallBlock[] {
    return this.content.filter((block) => block.type === "toolCall").filter((block) => !this.unfinished.has(block));
  }

  /** Forgets a block, and all the calls that were made from it. */
  remove(contentIndex: number): void {
    this.replace(contentIndex, []);
  }

  private replace(contentIndex: number, blocks: Block[]): void {
    const old = this.groups.get(contentIndex) ?? [];
    const place = old[0] ? this.content.lastIndexOf(old[0]) : this.content.length;
    this.content.splice(place, old.length, ...blocks);
    this.groups.set(contentIndex, blocks);
  }
}

function next(held: Block | undefined, event: BridgeEvent): Block {
  switch (event.type) {
    case "text_start":
      return { type: "text", text: "" };
    case "thinking_start":
      return { type: "thinking", thinking: "" };
    case "toolcall_start":
      return { type: "toolCall", id: event.id, name: event.name, arguments: {} };
    case "text_delta":
    case "thinking_delta":
      if (held?.type === "text") held.text += event.delta;
      if (held?.type === "thinking") held.thinking += event.delta;
      return held!;
    case "thinking_end":
      return {
        type: "thinking",
        thinking: event.content,
        thinkingSignature: event.signature,
        ...(event.model && { model: event.model }),
        ...(event.redacted && { redacted: true }),
      };
    case "toolcall_end":
      return event.toolCall as ToolCallBlock;
    case "toolcall_settled":
      return { type: "text", text: notice(event.call), settled: event.call };
    default:
      return held!;
  }
}

function notice({ name, input, result }: SettledCall): string {
  const outcome =
    typeof result?.content === "string" ? `not run. ${result.content}` : "answered by the Claude Code CLI";
  return `[${[name, inputSummary(input)].join(" ").trim()}: ${outcome}]`;
}
