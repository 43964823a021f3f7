import type {
  ControlPolicy,
  Decision,
  JsonObject,
  MappingContext,
  Plugin,
  RulePack,
  ToolCall,
  ToolMapping,
  ToolRequest,
} from "./index";
export interface AssistantMessage {
  role: "assistant";
  content: (TextBlock | ThinkingBlock | ToolCallBlock)[];
  stopReason?: string;
}
export interface BlockEvent<Type extends string> {
  type: Type;
  contentIndex: number;
}
export interface Bridge {
  turn(request: TurnRequest): AsyncIterable<BridgeEvent>;
  close(): Promise<void>;
}
export type BridgeEvent =
  | BlockEvent<"text_start" | "thinking_start">
  | DeltaEvent
  | ContentEndEvent
  | ToolCallStartEvent
  | ToolCallEndEvent
  | ToolCallSettledEvent
  | DoneEvent
  | ErrorEvent;
export interface BridgeOptions {
  host: string;
  plugins?: readonly (Plugin | RulePack)[];
  ask?(request: ToolRequest, decision: Decision): Promise<boolean> | boolean;
  claude?: string;
  model?: string;
  cwd?: string;
  env?: Record<string, string | undefined>;
  mcpConfig?: string;
  silenceMs?: number;
}
export interface ClaudeMessage {
  role: "user" | "assistant";
  content: JsonObject[];
}
export interface ContentEndEvent extends BlockEvent<"text_end" | "thinking_end"> {
  content: string;
  signature?: string;
  redacted?: boolean;
}
export interface DeltaEvent extends BlockEvent<"text_delta" | "thinking_delta" | "toolcall_delta"> {
  delta: string;
}
export interface DoneEvent {
  type: "done";
  reason: "stop" | "length" | "toolUse";
  stopReason: string | null;
  usage: Usage;
  message?: AssistantMessage;
}
export interface ErrorEvent {
  type: "error";
  reason: "error" | "aborted";
  message: string;
}
export interface EventBridge {
  push(line: unknown): BridgeEvent[];
}
export type HostMessage = UserMessage | AssistantMessage | ToolResultMessage;
export interface HostTool {
  name: string;
  description?: string;
  parameters?: object;
}
export interface ImageBlock {
  type: "image";
  data: string;
  mimeType: string;
}
export interface LineSink {
  write(line: string): unknown;
}
export declare const MCP_PREFIX = "mcp__";
export interface OriginalCall extends ToolCall {
  id: string;
}
export interface SettledCall extends OriginalCall {
  result?: {
    content: unknown;
    isError: boolean;
  };
}
export declare const TOOL_EXECUTION_DENIED_MESSAGE: string;
export interface TextBlock {
  type: "text";
  text: string;
  settled?: SettledCall;
}
export interface ThinkingBlock {
  type: "thinking";
  thinking: string;
  thinkingSignature?: string;
  redacted?: boolean;
}
export type ThinkingLevel = "off" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";
export interface ToolCallBlock {
  type: "toolCall";
  id: string;
  name: string;
  arguments: Record<string, unknown>;
  original?: OriginalCall;
  notes?: string[];
}
export interface ToolCallEndEvent extends BlockEvent<"toolcall_end"> {
  toolCall: Omit<ToolCallBlock, "arguments"> & {
    arguments: Record<string, unknown> | string;
  };
  original: OriginalCall;
  refusal?: string;
}
export interface ToolCallSettledEvent extends BlockEvent<"toolcall_settled"> {
  call: SettledCall;
}
export interface ToolCallStartEvent extends BlockEvent<"toolcall_start"> {
  id: string;
  name: string;
}
export interface ToolResultMessage {
  role: "toolResult";
  toolCallId: string;
  content: string | (TextBlock | ImageBlock)[];
  isError?: boolean;
}
export interface TurnRequest {
  systemPrompt?: string;
  messages: readonly HostMessage[];
  tools?: readonly HostTool[];
  signal?: AbortSignal;
  model?: string;
  thinking?: ThinkingLevel;
}
export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}
export interface UserMessage {
  role: "user";
  content: string | (TextBlock | ImageBlock)[];
}
export declare function createBridge(options: BridgeOptions): Bridge;
export declare function createEventBridge(
  mapping: ToolMapping,
  context?: MappingContext,
  stdin?: LineSink,
): EventBridge;
export declare function handleControlRequest(message: unknown, stdin: LineSink, policy?: ControlPolicy): boolean;
export declare function replayHistory(
  messages: readonly HostMessage[],
  mapping: ToolMapping,
  context?: MappingContext,
): ClaudeMessage[];
