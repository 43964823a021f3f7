import type { MappingContext, ToolCall, ToolMapping } from "../mapping/tool-mapping";
import { causeOf } from "../text/cause";
import type { OriginalCall, ToolCallBlock } from "./host-message";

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
): ToolCallBlock[] | string {
  try {
    const { calls, notes } = mapping.toHost({ name: call.name, input: call.input }, context);
    if (calls.length === 0) return `The host can't run this call. ${notes.join(" ")}`;
    return calls.map(({ name, input }, index) => ({
      type: "toolCall",
      id: derivedId(original.id, index),
      name,
      // A copy, since a host may change its arguments in place.
      arguments: structuredClone(input),
      original,
      ...(notes.length > 0 && { notes }),
    }));
  } catch (error) {
    return `The call could not be translated: ${causeOf(error)}`;
  }
}
