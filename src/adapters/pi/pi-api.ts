import type { HostMessage, HostTool, ThinkingLevel } from "../../bridge/index";
import type { JsonObject } from "../../json/record";

// The parts of pi's API that the extension uses, as 0.73.1 and 1.10.0 have them. pi itself is no dependency.

/** pi 1.10.0 has the system prompt and the tools in such messages, each of which changes the last. */
export interface SystemMessage {
  role: "system";
  content: string | { text: string }[];
  sections?: Record<string, string | null>;
  toolsAdded?: HostTool[];
  toolsRemoved?: { name: string }[];
}

export interface PiContext {
  systemPrompt?: string;
  tools?: HostTool[];
  messages: ((HostMessage & { provider?: string }) | SystemMessage)[];
}

export interface PiModel {
  id: string;
  api: string;
  provider: string;
}

export interface PiStreamOptions {
  signal?: AbortSignal;
  reasoning?: ThinkingLevel;
  /** Lets other extensions see a request before it is sent. What it returns, unless undefined, replaces the request. */
  onPayload?(payload: unknown, model: PiModel): unknown;
}

export interface PiUi {
  /** Gives undefined when the prompt is dismissed. */
  select(title: string, choices: string[], options?: { signal?: AbortSignal }): Promise<string | undefined>;
  notify(message: string, type?: "info" | "warning" | "error"): void;
  /** Replaces "Working" while a turn runs. With no message, it puts that back. */
  setWorkingMessage(message?: string): void;
}

export interface PiSession {
  cwd: string;
  hasUI: boolean;
  /** Aborts with the turn. */
  signal?: AbortSignal;
  sessionManager?: { getSessionId(): string };
  ui?: PiUi;
}

export interface PiCallEvent {
  toolCallId: string;
  toolName: string;
  /** Set where another tool made the call, as codemode does. */
  parentToolCallId?: string;
}

export interface PiEvents {
  session_start: object | undefined;
  session_shutdown: unknown;
  agent_start: unknown;
  agent_end: unknown;
  tool_execution_start: PiCallEvent & { args: JsonObject };
  /** Comes only for a known tool with valid arguments. */
  tool_call: PiCallEvent & { input: JsonObject };
  tool_execution_end: PiCallEvent & { result?: { content?: { text?: string }[] }; isError: boolean };
}

/** A handler for each event that a guard must hear. */
export type PiHandlers = {
  [Name in Exclude<keyof PiEvents, "session_shutdown">]: (event: PiEvents[Name], session: PiSession) => unknown;
};

/** The answer to `tool_call` that stops the call. */
export interface PiBlock {
  block: true;
  reason: string;
}

export interface PiApi {
  registerProvider(id: string, config: JsonObject): void;
  /** A program that embeds the extension may have no commands. */
  registerCommand?(
    name: string,
    command: { description: string; handler(args: string, session: PiSession): Promise<void> },
  ): void;
  on<Name extends keyof PiEvents>(name: Name, handler: (event: PiEvents[Name], session: PiSession) => unknown): void;
}
