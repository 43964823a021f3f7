import { CLAUDE_TOOL_NAMES } from "../conversation/claude-tools";
import type { MappingContext, ToolCall, Translation } from "./tool-mapping";
import { unsupported } from "./translation";

/** The refusal of one of Claude's own tools that no mapping lists, where the host is known not to have it. */
export function refuseMissingTool(call: ToolCall, context?: MappingContext): Translation | undefined {
  const isMissing = CLAUDE_TOOL_NAMES.includes(call?.name) && context?.hostTools?.includes(call.name) === false;
  return isMissing ? unsupported([`The host has no tool for ${call.name}.`]) : undefined;
}
