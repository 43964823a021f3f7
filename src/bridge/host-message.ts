import type { ToolCall } from "../mapping/tool-mapping";

/** Text. */
export interface TextBlock {
  /** Marks the kind. */
  type: "text";
  /** The words. */
  text: string;
  /** Set where the text stands for a call that the host did not run. Replay puts that call back. */
  settled?: SettledCall;
}

/** An image. */
export interface ImageBlock {
  /** Marks the kind. */
  type: "image";
  /** Base64. */
  data: string;
  /** Such as `image/png`. */
  mimeType: string;
}

/** The model's thinking. */
export interface ThinkingBlock {
  /** Marks the kind. */
  type: "thinking";
  /** The words. */
  thinking: string;
  /** Claude's signature. Without one, the block replays as text, or not at all after `aborted`, `error` or `length`. */
  thinkingSignature?: string;
  /** Whether the signature holds the whole block, encrypted. */
  redacted?: boolean;
  /** The id of the model that signed it. The CLI replays thinking only to that model. */
  model?: string;
}

/** A call as the model made it. */
export interface OriginalCall extends ToolCall {
  /** The model's id for it. */
  id: string;
}

/** A call for the host to run, in the host's names. Store all of it, so that it replays as the model made it. */
export interface ToolCallBlock {
  /** Marks the kind. */
  type: "toolCall";
  /** The id that its result must have. */
  id: string;
  /** The host's tool. */
  name: string;
  /** Its arguments. */
  arguments: Record<string, unknown>;
  /** The call that it was translated from. Several blocks may share one. */
  original?: OriginalCall;
  /** The arguments that a policy put in place of the original's. The result is read by these. */
  rewrittenInput?: Record<string, unknown>;
  /** What the translation lost. The model gets these with the result. */
  notes?: string[];
}

/** A call that was refused, or that ran inside the CLI. */
export interface SettledCall extends OriginalCall {
  /** What the model was told, if that was known before the turn ended. */
  result?: {
    /** Claude's content blocks, or a string. */
    content: unknown;
    /** Whether it was an error. */
    isError: boolean;
  };
}

/** What a person said. */
export interface UserMessage {
  /** Marks the kind. */
  role: "user";
  /** The prompt. */
  content: string | (TextBlock | ImageBlock)[];
}

/** What a model said. */
export interface AssistantMessage {
  /** Marks the kind. */
  role: "assistant";
  /** Its blocks, in order. */
  content: (TextBlock | ThinkingBlock | ToolCallBlock)[];
  /** After `aborted` or `error`, its calls that have no result were never run, and do not replay. */
  stopReason?: string;
}

/** What a host's tool gave. */
export interface ToolResultMessage {
  /** Marks the kind. */
  role: "toolResult";
  /** The call that it answers. */
  toolCallId: string;
  /** The output. */
  content: string | (TextBlock | ImageBlock)[];
  /** Whether the call failed. */
  isError?: boolean;
}

/** One message of a host's history. */
export type HostMessage = UserMessage | AssistantMessage | ToolResultMessage;

/** A tool that the host has switched on. */
export interface HostTool {
  /** The host's name for it. */
  name: string;
  /** For the model. */
  description?: string;
  /** The JSON Schema of its arguments. */
  parameters?: object;
}
