import { pairByOccurrence } from "../conversation/occurrences";
import { UNKNOWN_OUTCOME } from "../conversation/placeholder";
import { isRecord, obtain, type JsonObject } from "../json/record";
import type { MappingContext, ToolMapping } from "../mapping/tool-mapping";
import { claudeContent, combineResults, textBlocks, type CallResult, type ClaudeMessage } from "./claude-content";
import { derivedId } from "./host-calls";
import type {
  AssistantMessage,
  HostMessage,
  OriginalCall,
  ThinkingBlock,
  ToolCallBlock,
  ToolResultMessage,
} from "./host-message";

/**
 * Turns a host's history into Claude's messages. Calls are mapped back, or replay as their `original`, and each is
 * followed by its result, wherever the history has that. A result with no call is kept as text.
 */
export function replayHistory(
  messages: readonly HostMessage[],
  mapping: ToolMapping,
  context?: MappingContext,
): ClaudeMessage[] {
  const resultOf = pairResults(messages);
  const paired = new Set(resultOf.values());
  const replayed: ClaudeMessage[] = [];
  const add = (role: ClaudeMessage["role"], content: JsonObject[]) => {
    if (replayed.at(-1)?.role === role) replayed.at(-1)!.content.push(...content);
    else if (content.length > 0) replayed.push({ role, content });
  };

  function addAnswer(message: AssistantMessage): void {
    const results: JsonObject[] = [];
    const hasFailed = /^(aborted|error)$/.test(message.stopReason ?? "");
    let hostRanOne = false;
    const addCall = (
      { id, name, input }: OriginalCall,
      { content, isError }: { content: unknown; isError: boolean },
    ) => {
      add("assistant", [{ type: "tool_use", id, name, input }]);
      results.push({ type: "tool_result", tool_use_id: id, content, ...(isError && { is_error: true }) });
    };
    const blocks = blocksOf(message);
    for (const block of blocks) {
      if (block.type === "toolCall") {
        const group = block.original
          ? callsOf(message).filter((call) => call.original?.id === block.original!.id)
          : [block];
        const neverRan = hasFailed && !group.some((call) => resultOf.has(call));
        if (block !== group[0] || neverRan) continue;
        const result = combineResults(group, (call) => resultOf.get(call));
        originalsOf(block, mapping, context).forEach((call, index) =>
          addCall(call, index === 0 ? result : sameOutcome(block.id, result)),
        );
        hostRanOne = true;
      } else if (block.type === "text" && block.settled) {
        addCall(block.settled, block.settled.result ?? { content: UNKNOWN_OUTCOME, isError: true });
      } else {
        // One turn of the host's holds several messages when the model went on after calls that the host never saw.
        if (!hostRanOne) add("user", results.splice(0));
        add("assistant", block.type === "thinking" ? thinkingOf(block, message) : claudeContent([block]));
        if (block.type === "thinking" && block.thinkingSignature && block.model) replayed.at(-1)!.model = block.model;
      }
    }
    add("user", results);
  }

  for (const message of messages.filter(isRecord) as unknown as HostMessage[]) {
    if (message.role === "assistant") addAnswer(message);
    else if (message.role !== "toolResult") add("user", claudeContent(message.content));
    else if (!paired.has(message))
      add("user", [...textBlocks(`[The result of call ${message.toolCallId}:]`), ...claudeContent(message.content)]);
  }
  return replayed;
}

function blocksOf({ content }: AssistantMessage): AssistantMessage["content"] {
  if (Array.isArray(content)) return content.filter((block) => isRecord(block));
  return typeof content === "string" ? [{ type: "text", text: content }] : [];
}

/** The calls of an answer. */
export function callsOf(message: AssistantMessage): ToolCallBlock[] {
  return blocksOf(message).filter((block) => block.type === "toolCall");
}

/** The result of each call that has one. */
export function pairResults(messages: readonly HostMessage[]): Map<ToolCallBlock, ToolResultMessage> {
  type Use = { isCall: boolean; call?: ToolCallBlock; result?: ToolResultMessage };
  const byId = new Map<string, Use[]>();
  for (const message of messages) {
    if (message?.role === "toolResult")
      obtain(byId, message.toolCallId, () => []).push({ isCall: false, result: message });
    if (message?.role === "assistant")
      for (const call of callsOf(message)) obtain(byId, call.id, () => []).push({ isCall: true, call });
  }
  // The results are read backwards, so that a call with several keeps its first.
  return new Map(
    [...byId.values()].flatMap((uses) =>
      [...pairByOccurrence(uses)].reverse().map(([{ result }, { call }]) => [call!, result!] as const),
    ),
  );
}

/** A call that Claude's tools can't say stays as the host had it. */
function originalsOf(block: ToolCallBlock, mapping: ToolMapping, context?: MappingContext): OriginalCall[] {
  if (block.original) return [block.original];
  const own = { name: block.name, input: isRecord(block.arguments) ? block.arguments : {} };
  const { calls } = mapping.toClaude(own, context);
  return (calls.length > 0 ? calls : [own]).map((call, index) => ({ ...call, id: derivedId(block.id, index) }));
}

function sameOutcome(id: string, { isError }: CallResult): CallResult {
  return { content: textBlocks(`This ran as a part of call ${id}, whose result covers it.`), isError };
}

/** Thinking that was cut short has no signature. As text, it would be words that the model never said. */
function thinkingOf(
  { thinking, thinkingSignature, redacted }: ThinkingBlock,
  { stopReason = "" }: AssistantMessage,
): JsonObject[] {
  if (!thinkingSignature) return ["aborted", "error", "length"].includes(stopReason) ? [] : textBlocks(thinking);
  return [
    redacted
      ? { type: "redacted_thinking", data: thinkingSignature }
      : { type: "thinking", thinking, signature: thinkingSignature },
  ];
}
