import type { MappingContext, ToolCall, ToolMapping } from "../mapping/tool-mapping";
import { causeOf } from "../text/cause";
import type { OriginalCall, ToolCallBlock } from "./host-message";

/** What a host can make of one of the model's calls. */
export type HostCalls = { kind: "translated"; calls: ToolCallBlock[] } | { kind: "refused"; reason: string };

/** The id of one of several calls that were made from one. The first keeps the id. */
export function derivedId(id: string, index: number): string {
  return index === 0 ? id : `${id}_${index + 1}`;
}

/** The host's calls for one of the model's, or why there are none. `call` differs from `original` after a rewrite. */
export function hostCallsOf(
  original: OriginalCall,
  mapping: ToolMapping,
  context?: MappingContext,
  call: ToolCall = original,
): HostCalls {
  try {
    const { calls, notes } = mapping.toHost({ name: call.name, input: call.input }, context);
    if (calls.length === 0) return { kind: "refused", reason: `The host can't run this call. ${notes.join(" ")}` };
    const blocks = calls.map(({ name, input }, index): ToolCallBlock => ({
      type: "toolCall",
      id: derivedId(original.id, index),
      name,
      // The host gets a copy, because it may change its arguments in place.
      arguments: structuredClone(input),
      original,
      ...(call.input !== original.input && { rewrittenInput: call.input }),
      ...(notes.length > 0 && { notes }),
    }));
    return { kind: "translated", calls: blocks };
  } catch (error) {
    return { kind: "refused", reason: `The call could not be translated: ${causeOf(error)}` };
  }
}
