import type { HostMessage, HostTool } from "../../bridge/host-message";
import type { ThinkingLevel } from "../../bridge/options";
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
}

export interface PiSession {
  cwd: string;
  hasUI: boolean;
  ui: { confirm(title: string, message: string, options?: { signal?: AbortSignal }): Promise<boolean> };
}

export interface PiApi {
  registerProvider(id: string, config: JsonObject): void;
  on(event: string, handler: (event: unknown, session: PiSession) => unknown): void;
}
