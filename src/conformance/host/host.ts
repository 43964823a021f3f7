import type { JsonSchema } from "../../json/schema";
import type { ToolCall, ToolResult } from "../../mapping/tool-mapping";

/** Starts a host's tools, with a scratch folder as their working folder. It is called anew for each case. */
export type Host = (folder: string) => HostSession | Promise<HostSession>;

/** A host that has been started. */
export interface HostSession {
  /** The tools that it has. */
  listTools(): ListedTool[] | Promise<ListedTool[]>;
  /** Runs a call in the host's names. A tool that fails gives `isError`; a throw says that the host itself broke. */
  call(call: ToolCall): HostResult | Promise<HostResult>;
  /** Ends all that was started. It is called after a throw or a hang too. */
  close?(): void | Promise<void>;
}

/** One of a host's tools. */
export interface ListedTool {
  /** The host's name for it. */
  name: string;
  /** What it does. */
  description?: string;
  /** The schema of its arguments. Absent for a tool that takes bare text. */
  inputSchema?: JsonSchema;
}

/** What a host's tool gave. */
export interface HostResult extends ToolResult {
  /** The tool's own time, for a wrapper that also spends time on starting the host. The default is the whole call's. */
  durationMs?: number;
  /** Whatever else the model gets, such as images or structured content. It is searched for the content of files. */
  data?: unknown;
  /** The host would not run the call. That is never the right outcome, even where an error is. */
  refused?: boolean;
}
