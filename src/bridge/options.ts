import type { InstanceOptions } from "../container/instance-options";
import type { Plugin, RulePack } from "../container/plugin";
import type { Decision, ToolRequest } from "../policy/control-policy";
import type { BridgeNotice } from "./bridge-event";
import type { HostMessage, HostTool } from "./host-message";

/** How hard the model thinks. */
export type ThinkingLevel = "off" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";

/** What {@link createBridge} takes. */
export interface BridgeOptions extends InstanceOptions {
  /** The host whose mapping is used, such as `pi`. */
  host: string;
  /** More mappings, and the policies that judge each call before the host gets it. No opinion lets a call through. */
  plugins?: readonly (Plugin | RulePack)[];
  /** Asks a person about a call. Without it, `ask` denies. */
  ask?(request: ToolRequest, decision: Decision): Promise<boolean> | boolean;
  /** Hears of retries, rate limits and refusals while a turn goes on, so that the host can show them. */
  onNotice?(notice: BridgeNotice): void;
  /** The CLI's executable. The default is `TOOLPACT_CLAUDE`, or `claude` on PATH. */
  claude?: string;
  /** The model, such as `sonnet`. The default is the CLI's. */
  model?: string;
  /** The host's working folder. The default is this process's. */
  cwd?: string;
  /** The project's root, which a policy's paths start from. The default is that of a guard. */
  project?: string;
  /** The CLI's environment. The default is this process's. */
  env?: Record<string, string | undefined>;
  /** A file of MCP servers, as for `--mcp-config`. Their tools run inside the CLI. */
  mcpConfig?: string;
  /** How long the CLI may say nothing during a turn, after any wait that it has declared. The default is five minutes. */
  silenceMs?: number;
}

/** What one turn takes. */
export interface TurnRequest {
  /** Replaces Claude Code's own system prompt. */
  systemPrompt?: string;
  /** The whole history, ending with a prompt or with results. */
  messages: readonly HostMessage[];
  /** The tools that the host has switched on. */
  tools?: readonly HostTool[];
  /** Ends the turn, and the CLI's process. */
  signal?: AbortSignal;
  /** Overrides the bridge's model. */
  model?: string;
  /** The default is the CLI's. */
  thinking?: ThinkingLevel;
}
