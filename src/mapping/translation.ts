import { CLAUDE_TOOL_NAMES } from "../conversation/claude-tools";
import type { MappingContext, ToolCall, Translation } from "./tool-mapping";

/** These calls: exact if there is nothing to note, else lossy. */
export function translated(calls: ToolCall[], notes: string[] = []): Translation {
  return { fidelity: notes.length > 0 ? "lossy" : "exact", calls, notes };
}

/** No calls, and why. */
export function unsupported(notes: string[]): Translation {
  return { fidelity: "unsupported", calls: [], notes };
}

/** The refusal of one of Claude's own tools that no mapping lists, where the host is known not to have it. */
export function refuseMissingTool(call: ToolCall, context?: MappingContext): Translation | undefined {
  const isMissing = CLAUDE_TOOL_NAMES.includes(call?.name) && context?.hostTools?.includes(call.name) === false;
  return isMissing ? unsupported([`The host has no tool for ${call.name}.`]) : undefined;
}
