import { isTooDeep } from "../json/limits";
import { isRecord, nonEmpty, own, type JsonObject } from "../json/record";
import type { MappingContext, ToolMapping } from "../mapping/tool-mapping";
import { shorten } from "../text/printable";
import type { BridgeEvent, DoneEvent, Usage } from "./bridge-event";
import { failureOf } from "./cli-failure";
import { handleControlRequest, type LineSink } from "./control-protocol";
import { hostCallsOf, type HostCalls } from "./host-calls";

/** Turns the CLI's stream-json output into a host's events. */
export interface EventBridge {
  /** Takes one line, as text or parsed. A line that does not parse gives an `error` event. */
  push(line: unknown): BridgeEvent[];
}

interface OpenBlock {
  kind: "text" | "thinking" | "toolcall";
  contentIndex: number;
  start: JsonObject;
  /** Joined once, at the end, so that time is linear in the block's size. */
  pieces: string[];
  signature: string;
}

const KINDS = new Map<unknown, OpenBlock["kind"]>([
  ["text", "text"],
  ["thinking", "thinking"],
  ["redacted_thinking", "thinking"],
  ["tool_use", "toolcall"],
]);
const DELTA_FIELDS = { text: "text", thinking: "thinking", toolcall: "partial_json" };
const USAGE_FIELDS = {
  input: "input_tokens",
  output: "output_tokens",
  cacheRead: "cache_read_input_tokens",
  cacheWrite: "cache_creation_input_tokens",
};

/** No tokens. */
export const noUsage = (): Usage => ({ input: 0, output: 0, cacheRead: 0, cacheWrite: 0 });

/**
 * Makes an event bridge for one run of the CLI with `--include-partial-messages`.
 *
 * @param stdin - Where to answer control requests, by `host-executes`. Without it they are the caller's to answer.
 */
export function createEventBridge(mapping: ToolMapping, context?: MappingContext, stdin?: LineSink): EventBridge {
  const open = new Map<unknown, OpenBlock>();
  let count = 0;
  let usage = noUsage();
  let stopReason: string | null = null;

  function start(index: unknown, block: unknown): BridgeEvent[] {
    const kind = KINDS.get(own(block, "type"));
    if (!kind || !isRecord(block)) return [];
    const contentIndex = count++;
    const pieces = [nonEmpty(block[DELTA_FIELDS[kind]]) ?? []].flat();
    open.set(index, {
      kind,
      contentIndex,
      start: block,
      pieces,
      signature: nonEmpty(block.signature ?? block.data) ?? "",
    });
    if (kind !== "toolcall")
      return [
        { type: `${kind}_start`, contentIndex },
        ...pieces.map((delta) => ({ type: `${kind}_delta` as const, contentIndex, delta })),
      ];
    return [
      {
        type: "toolcall_start",
        contentIndex,
        id: nonEmpty(block.id) ?? "",
        name: hostName(nonEmpty(block.name) ?? ""),
      },
    ];
  }

  function hostName(name: string): string {
    const listed = mapping.tools.find((tool) => tool.claude === name);
    if (listed) return listed.host;
    const forHost = hostCallsOf({ id: "", name, input: {} }, mapping, context);
    return forHost.kind === "translated" ? forHost.calls[0]!.name : name;
  }

  function extend(block: OpenBlock | undefined, change: unknown): BridgeEvent[] {
    if (!block || !isRecord(change)) return [];
    if (typeof change.signature === "string") block.signature += change.signature;
    const delta = change[DELTA_FIELDS[block.kind]];
    if (typeof delta !== "string") return [];
    block.pieces.push(delta);
    return [{ type: `${block.kind}_delta`, contentIndex: block.contentIndex, delta }];
  }

  function end(index: unknown, wasCut = false): BridgeEvent[] {
    const block = open.get(index);
    if (!block) return [];
    open.delete(index);
    const { kind, contentIndex, signature, start } = block;
    const content = block.pieces.join("");
    if (kind === "text") return [{ type: "text_end", contentIndex, content }];
    if (kind === "thinking")
      return [
        {
          type: "thinking_end",
          contentIndex,
          content,
          signature,
          ...(start.type !== "thinking" && { redacted: true }),
        },
      ];

    const input = wasCut ? undefined : argumentsOf(start, content);
    const original = { id: nonEmpty(start.id) ?? "", name: nonEmpty(start.name) ?? "", input: input ?? {} };
    const forHost: HostCalls = input
      ? hostCallsOf(original, mapping, context)
      : { kind: "refused", reason: "Its arguments were cut off, or are not a JSON object." };
    if (forHost.kind === "translated")
      return forHost.calls.map((toolCall) => ({ type: "toolcall_end", contentIndex, toolCall, original }));
    const toolCall = {
      type: "toolCall" as const,
      id: original.id,
      name: hostName(original.name),
      arguments: input ?? content,
    };
    return [{ type: "toolcall_end", contentIndex, toolCall, original, refusal: forHost.reason }];
  }

  const endCutBlocks = () => [...open.keys()].flatMap((index) => end(index, true));

  function noteUsage(reported: unknown): void {
    for (const [name, field] of Object.entries(USAGE_FIELDS)) {
      const tokens = own(reported, field);
      if (typeof tokens === "number") usage[name as keyof Usage] = tokens;
    }
  }

  function onStreamEvent(event: JsonObject): BridgeEvent[] {
    switch (event.type) {
      case "content_block_delta":
        return extend(open.get(event.index), event.delta);
      case "content_block_start":
        return [...end(event.index, true), ...start(event.index, event.content_block)];
      case "content_block_stop":
        return end(event.index);
      case "message_start":
        usage = noUsage();
        stopReason = null;
        noteUsage(own(event.message, "usage"));
        return endCutBlocks();
      case "message_delta":
        stopReason = nonEmpty(own(event.delta, "stop_reason")) ?? stopReason;
        noteUsage(event.usage);
        return [];
      case "message_stop":
        return [...endCutBlocks(), { type: "done", reason: reasonOf(stopReason), stopReason, usage: { ...usage } }];
      default:
        return [];
    }
  }

  return {
    push(line) {
      if (typeof line === "string" && line.trim() === "") return [];
      const message = typeof line === "string" ? parseObject(line) : line;
      if (typeof line === "string" && !message) return [{ type: "error", reason: "error", message: garbled(line) }];
      if (!isRecord(message)) return [];
      if (message.type === "control_request" && stdin) handleControlRequest(message, stdin);
      if (message.parent_tool_use_id) return [];
      if (message.type === "stream_event" && isRecord(message.event)) return onStreamEvent(message.event);
      const failure = message.type === "result" ? failureOf(message) : undefined;
      return failure === undefined ? [] : [{ type: "error", reason: "error", message: failure }];
    },
  };
}

/** A call's arguments are streamed as JSON text. If none were, those that its block started with count. */
function argumentsOf(start: JsonObject, streamed: string): JsonObject | undefined {
  if (streamed !== "") return parseObject(streamed);
  return isRecord(start.input) ? start.input : {};
}

/** The object that a text holds, if it holds one. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) && (text.length < 1000 || !isTooDeep(value)) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The error for a line of the CLI's that is not JSON. */
export function garbled(line: string): string {
  return `The Claude Code CLI printed a line that is not JSON: ${JSON.stringify(shorten(line, 200))}`;
}

function reasonOf(stopReason: string | null): DoneEvent["reason"] {
  if (stopReason === "tool_use") return "toolUse";
  if (stopReason === "max_tokens" || stopReason === "model_context_window_exceeded") return "length";
  return "stop";
}
