// The parts of OpenCode's plugin API that the plugin uses, as 1.19.5 has them. OpenCode itself is no dependency.

/** What OpenCode starts a plugin with. */
export interface OpenCodeContext {
  /** The folder that OpenCode works in. */
  directory: string;
}

/** Names a call that OpenCode is about to run. */
export interface OpenCodeCall {
  /** OpenCode's name for the tool. */
  tool: string;
  /** The session. A subagent has its own. */
  sessionID: string;
  /** The call's id. */
  callID: string;
}

/** The hooks that the plugin gives OpenCode. */
export interface OpenCodeHooks {
  /** Throws to deny a call, and changes `args` in place to rewrite it. */
  "tool.execute.before"(call: OpenCodeCall, output: { args: Record<string, unknown> }): Promise<void>;
  /** Hears every event of OpenCode's. */
  event(input: { event: { type: string; properties?: unknown } }): Promise<void>;
}

/** A part of a message that holds a call and its state. */
export interface ToolPart extends OpenCodeCall {
  type: "tool";
  state: {
    status: "pending" | "running" | "completed" | "error";
    input: Record<string, unknown>;
    output?: string;
    error?: string;
    metadata?: { exit?: number | null };
  };
}
