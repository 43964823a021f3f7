import type { Provider } from "../json/provider";
import type { JsonSchema } from "../json/schema";
import type { McpNaming } from "./mapping-pack";
import type { HostPaths } from "./host-paths";

/** A tool's name and arguments. */
export interface ToolCall {
  /** The tool. */
  name: string;
  /** Its arguments. */
  input: Record<string, unknown>;
}

/** Translates tool calls between Claude Code and one host. A tool or argument that it does not know passes through. */
export interface ToolMapping extends Provider {
  /** The host's name. */
  host: string;
  /** The tools that it translates. */
  tools: MappedTool[];
  /** The host's tools that have no twin among Claude's, each with the reason. They are `unsupported` on the way back. */
  hostOnly?: Record<string, string>;
  /** The host's tools that run no command, and open no file or URL of the model's choice, each with the reason. */
  harmless?: Record<string, string>;
  /** What the model types into a running program reaches no hook, so a policy asks before a bare shell starts. */
  typingIsUnseen?: boolean;
  /** How the host spells the names of MCP tools. */
  mcpNames?: McpNaming;
  /** How the host gets from a path to the file that it opens. */
  paths?: HostPaths;
  /** Translates a call in Claude's names for the host. */
  toHost(call: ToolCall, context?: MappingContext): Translation;
  /** Translates a call in the host's names for Claude. */
  toClaude(call: ToolCall, context?: MappingContext): Translation;
  /** What the host's tool gave, as Claude Code would have given it. `call` is in Claude's names. */
  resultToClaude?(call: ToolCall, result: ToolResult, context?: MappingContext): ToolResult;
}

/** What a tool gave. */
export interface ToolResult {
  /** The output. */
  content: string;
  /** Whether the call failed. */
  isError?: boolean;
}

/** One tool, under both of its names. */
export interface MappedTool {
  /** Claude's name for it. */
  claude: string;
  /** The host's name for it. */
  host: string;
  /** More host names that map back. */
  aliases?: string[];
  /** Each side's schema of the arguments. Conformance generates calls from these. */
  schemas?: {
    /** Claude's schema. For one of Claude's own tools, the default is built in. */
    claude?: JsonSchema;
    /** The host's schema. */
    host?: JsonSchema;
  };
  /** Arguments that may be dropped unannounced. For one of Claude's own tools, the default is built in. */
  cosmetic?: string[];
  /** Arguments that its rules name, and that Claude's tool does not have. A pack's are taken from its rules. */
  strayArguments?: string[];
  /** The only direction in which it is translated. Absent where there are both. */
  oneWay?: "toHost" | "toClaude";
  /** Other tools go to the same host tool, and a call's arguments decide which of them it maps back to. */
  sharesHost?: boolean;
  /** How the host's tool differs in ways that no translation can see, by situation, such as `text-twice`. */
  differences?: Record<string, string>;
  /** The arguments that are always dropped on purpose, because that loses nothing. A pack's are taken from its rules. */
  ignored?: {
    /** Claude's arguments. */
    toHost?: string[];
    /** The host's arguments. */
    toClaude?: string[];
  };
}

/** What is known of the session that a call belongs to. */
export interface MappingContext {
  /** The folder that relative paths start from. Without it, they stay relative. */
  cwd?: string;
  /** The project's root. A mapping has no use for it: `decideForHost` hands it on to the policy. */
  project?: string;
  /** What the host has switched on. Without it, each mapped tool counts as on, and no call goes to a shell instead. */
  hostTools?: string[];
  /** The names of the session's MCP servers. They settle host names that could be split in several ways. */
  mcpServers?: string[];
}

/** A call in the other side's terms. */
export interface Translation {
  /** `exact`: it does the same. `lossy`: it differs as the notes say. `unsupported`: it can't be done. */
  fidelity: "exact" | "lossy" | "unsupported";
  /** Empty when unsupported; several, to be run in order, when one call becomes many. */
  calls: ToolCall[];
  /** What was lost, or what to do instead. Never empty unless exact. */
  notes: string[];
}

/** The way that a call is translated. */
export type Direction = "toHost" | "toClaude";
