import { inputSummary } from "../conversation/input-summary";
import type { BridgeEvent } from "./bridge-event";
import type { AssistantMessage, SettledCall, ToolCallBlock } from "./host-message";

type Block = AssistantMessage["content"][number];

/** Builds a turn's answer from its events, as they come. */
export class Answer {
  /** The blocks so far. A call that is still streaming has no arguments yet. */
  readonly content: Block[] = [];
  private readonly blocks = new Map<number, Block>();
  private readonly unfinished = new Set<Block>();

  /** Takes an event of a block, and gives that block's place in `content`. */
  add(event: BridgeEvent & { contentIndex: number }): number {
    const held = this.blocks.get(event.contentIndex);
    const block = next(held, event);
    if (block !== held) {
      if (!held) {
        this.content.push(block);
      } else if (held.type === "toolCall" && !this.unfinished.has(held)) {
        // One call of the model's has become several of the host's, and they stand together.
        this.content.splice(this.content.lastIndexOf(held) + 1, 0, block);
      } else {
        this.content.splice(this.content.lastIndexOf(held), 1, block);
      }
      this.blocks.set(event.contentIndex, block);
    }
    if (held) this.unfinished.delete(held);
    if (event.type === "toolcall_start" || event.type === "toolcall_delta") this.unfinished.add(block);
    return this.content.lastIndexOf(block);
  }

  /** The calls for the host to run. */
  get calls(): ToolCallBlock[] {
    return this.content.filter((block) => block.type === "toolCall").filter((block) => !this.unfinished.has(block));
  }

  /** Forgets the blocks from a place on, as when a request is tried again. */
  truncate(length: number): void {
    this.content.length = length;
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
