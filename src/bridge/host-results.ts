import { isRecord } from "../json/record";
import type { MappingContext, ToolCall, ToolMapping } from "../mapping/tool-mapping";
import type { HostMessage, ToolCallBlock, ToolResultMessage } from "./host-message";
import { pairResults } from "./replay";

/**
 * A copy of a history in which each result is as Claude Code would have given it. A running process and a replay both
 * read this copy, so the model gets the same from either, and the host keeps its own output.
 */
export function withClaudeResults(messages: readonly HostMessage[], mapping: ToolMapping, cwd: string): HostMessage[] {
  const rewritten = new Map<HostMessage, HostMessage>();
  for (const [block, result] of pairResults(messages)) {
    // The tool that ran decides how its output is read, whatever is switched on by now.
    const context = { cwd, hostTools: [block.name] };
    const call = claudeCallOf(block, mapping, context);
    if (call) rewritten.set(result, claudeResult(call, result, mapping, context));
  }
  return messages.map((message) => rewritten.get(message) ?? message);
}

/** The call that ran, in Claude's names. Another model's call has none unless it maps there and back. */
function claudeCallOf(block: ToolCallBlock, mapping: ToolMapping, context: MappingContext): ToolCall | undefined {
  if (block.original) return { name: block.original.name, input: block.rewrittenInput ?? block.original.input };
  const input = isRecord(block.arguments) ? block.arguments : {};
  const { calls } = mapping.toClaude({ name: block.name, input }, context);
  return calls.length === 1 && mapping.toHost(calls[0]!, context).calls.length === 1 ? calls[0] : undefined;
}

/** The tool's output is the first block. Any later one is an image, or what the host has added. */
function claudeResult(
  call: ToolCall,
  result: ToolResultMessage,
  mapping: ToolMapping,
  context: MappingContext,
): ToolResultMessage {
  const [first, ...rest] = Array.isArray(result.content)
    ? result.content
    : [{ type: "text" as const, text: result.content }];
  if (first?.type !== "text" || typeof first.text !== "string") return result;
  const { content, isError } = mapping.resultToClaude!(call, { content: first.text, isError: result.isError }, context);
  return { ...result, content: [{ type: "text", text: content }, ...rest], isError };
}
