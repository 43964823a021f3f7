/**
 * Drives the Claude Code CLI as a model: it proposes tool calls, and a host runs them.
 *
 * @module toolpact/bridge
 */
export { MCP_PREFIX } from "../conversation/mcp-name";
export { Answer, type AnswerEvent } from "./answer";
export type {
  BridgeEvent,
  BridgeNotice,
  ContentEndEvent,
  DeltaEvent,
  DoneEvent,
  ErrorEvent,
  ToolCallEndEvent,
  ToolCallSettledEvent,
  ToolCallStartEvent,
  Usage,
} from "./bridge-event";
export type { ClaudeMessage } from "./claude-content";
export { handleControlRequest, TOOL_EXECUTION_DENIED_MESSAGE, type LineSink } from "./control-protocol";
export { createBridge, type Bridge } from "./create-bridge";
export { describeCli, type CliDescription, type CliModel } from "./describe-cli";
export { createEventBridge, type EventBridge } from "./event-bridge";
export type {
  AssistantMessage,
  HostMessage,
  HostTool,
  ImageBlock,
  OriginalCall,
  SettledCall,
  TextBlock,
  ThinkingBlock,
  ToolCallBlock,
  ToolResultMessage,
  UserMessage,
} from "./host-message";
export type { Login } from "./login";
export type { BridgeOptions, ThinkingLevel, TurnRequest } from "./options";
export { replayHistory } from "./replay";
