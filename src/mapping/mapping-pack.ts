import type { Condition } from "../json/condition";
import type { PackHeader } from "../json/provider";
import type { JsonSchema } from "../json/schema";
import type { HostPaths } from "./host-paths";
import type { ResultRules } from "./result-rules";
import type { MappedTool, MappingContext, ToolCall, Translation } from "./tool-mapping";

/** A ToolMapping as rules. */
export interface MappingPack extends PackHeader {
  /** Marks the pack's kind. */
  kind: "mapping";
  /** The host's name. */
  host: string;
  /** The host's shell, for the tools that have a `shell` rule. */
  shell?: HostShell;
  /** How the host names MCP tools. A pack with this claims `mcp-names`. */
  mcpNames?: McpNaming;
  /** How the host gets from a path to the file that it opens. */
  paths?: HostPaths;
  /** The rules of each tool. */
  tools: ToolRules[];
  /** The host's tools that have no twin among Claude's, each with the reason. They are `unsupported` on the way back. */
  hostOnly?: Record<string, string>;
  /** The host's tools that run no command, and open no file or URL of the model's choice, each with the reason. */
  harmless?: Record<string, string>;
  /** What the model types into a running program reaches no hook, so a policy asks before a bare shell starts. */
  typingIsUnseen?: boolean;
  /** The host's schemas by tool, for the tools that have no `schemas.host` of their own. */
  hostSchemas?: Record<string, JsonSchema>;
}

/** The host's tool that runs a bash command. */
export interface HostShell {
  /** The tool's name. */
  tool: string;
  /** The argument that takes the command. */
  argument: string;
  /** Arguments to add to those that the pack gives a Bash call, or to give other values. */
  set?: Record<string, unknown>;
}

/** An MCP tool's name on the host is the prefix, the server, the separator and the tool. */
export interface McpNaming {
  /** May be empty. */
  prefix: string;
  /** Stands between server and tool. */
  separator: string;
  /** The host shortens longer names, so they are not renamed. */
  maxLength?: number;
  /** The host writes `_` for each character that is not a letter or a digit. Only `mcpServers` can undo that. */
  underscores?: boolean;
}

/** The rules of one tool. */
export interface ToolRules extends Omit<MappedTool, "strayArguments"> {
  /** How Claude's arguments become the host's. The way back is derived from these. */
  args?: ArgumentRules;
  /** More rules for the way to the host. Each route whose `when` holds applies, in order. */
  toHost?: Route[];
  /** More rules for the way back. */
  toClaude?: Route[];
  /** A command for the calls that the host's own tool can't do exactly. */
  shell?: ShellRule;
  /** The host offers this tool in place of an earlier one for the same tool of Claude's. `hostTools` chooses. */
  alternative?: boolean;
  /** Takes the built-in command for Read, Grep or Glob as its `shell` rule. */
  viaShell?: boolean;
  /** Of the tools that share a host tool, the first whose condition holds for the host's arguments takes the way back. */
  backWhen?: Condition;
  /** For Edit and Write: the host's tool takes a patch. */
  patch?: PatchRule;
  /** How the host's output becomes Claude Code's. */
  result?: ResultRules;
  /** Calls and their translations, which conformance runs. */
  examples?: MappingExample[];
}

/** A host's tool that takes a patch, as `apply_patch` does. */
export interface PatchRule {
  /** The argument that holds the patch's text. */
  argument: string;
}

/** Rules by argument. A string renames. Of a list, the first whose `when` holds applies. */
export type ArgumentRules = Record<string, string | ArgumentRule | (string | ArgumentRule)[]>;

/** What becomes of one argument. The operations apply in the order in which they are listed here. */
export interface ArgumentRule {
  /** A condition on the call's arguments. */
  when?: Condition;
  /** The target: `name`, `outer.name`, `list[0]` or `list[].name`. Without it, the argument is dropped. */
  to?: string;
  /** The value to assume when the argument is absent. */
  default?: unknown;
  /** A value to use instead. `{{name}}` is that argument, and `{{name|shell}}` the same, quoted for a shell. */
  value?: unknown;
  /** A table from strings to values. A string that it lacks passes unchanged. */
  values?: Record<string, unknown>;
  /** Multiplies a number. */
  multiply?: number;
  /** Divides a number. */
  divide?: number;
  /** Adds to a number. */
  add?: number;
  /** Turns a count into the last position, counted from the position in the named argument (1 at least). */
  endFrom?: string;
  /** Turns a last position into a count: the reverse of `endFrom`. */
  countFrom?: string;
  /** Rounds up. Implied where the target's schema asks for an integer. */
  round?: boolean;
  /** Replaces each match of a regular expression: `[pattern, replacement]`. */
  replace?: [string, string];
  /** The side that wants this path absolute. */
  absolute?: "claude" | "host" | "both";
  /** One value for each match of this regular expression: one call each, or in a shell rule one word group each. */
  each?: string;
  /** One call for each item of a list. The other operations apply to each item. */
  eachItem?: boolean;
  /** Rules for each object of a list. */
  items?: ItemRules;
  /** Says why dropping the argument loses nothing. */
  ignore?: string;
  /** Makes the translation lossy, with this note. */
  lossy?: string;
  /** Makes the translation unsupported, with this note. */
  unsupported?: string;
}

/** Rules for each object of a list. */
export interface ItemRules {
  /** Rules by field. */
  args?: ArgumentRules;
  /** Fields to add where they are absent. */
  set?: Record<string, unknown>;
}

/** Rules for the calls that meet a condition. */
export interface Route {
  /** A condition on the call's arguments. */
  when?: Condition;
  /** Another target tool. The rules before this route then no longer apply. It maps back, with the values that chose it. */
  tool?: string;
  /** The schema of that tool's arguments. */
  schema?: JsonSchema;
  /** Replaces the rules of these arguments. */
  args?: ArgumentRules;
  /** Arguments to add where they are absent. In a string, `{{name}}` is that argument of the call. */
  set?: Record<string, unknown>;
  /** Makes the translation lossy, with this note. */
  lossy?: string;
  /** Makes the translation unsupported, with this note. */
  unsupported?: string;
}

/** A read-only call as a pipeline of commands. Every word is quoted. */
export interface ShellRule {
  /** Rules that prepare the values of the placeholders. */
  args?: ArgumentRules;
  /** The folder to run in. */
  cd?: string;
  /** The commands; each one's output goes to the next. */
  pipeline: ShellCommand[];
  /** How the command's output becomes Claude Code's, after the `result` rules of the shell tool. */
  result?: ResultRules;
}

/** One command of a pipeline. */
export interface ShellCommand {
  /** The program and its arguments. A word with a placeholder that has no value is left out. */
  argv: (string | WordGroup)[];
  /** Exit codes besides 0 that are no error. */
  ok?: number[];
}

/** Words that are given together or not at all. */
export interface WordGroup {
  /** A condition on the call's arguments. */
  when?: Condition;
  /** The words. */
  words: string[];
}

/** A call, in `toHost` or in `toClaude`, and its translation. */
export interface MappingExample {
  /** What the example shows. */
  description: string;
  /** The arguments of a call to Claude's tool. */
  toHost?: Record<string, unknown>;
  /** The arguments of a call to the host's tool. */
  toClaude?: Record<string, unknown>;
  /** The context to translate in. */
  context?: MappingContext;
  /** The fidelity; `exact` if absent. */
  fidelity?: Translation["fidelity"];
  /** The calls, if they are to be checked. */
  calls?: ToolCall[];
  /** The notes, if they are to be checked. */
  notes?: string[];
  /** Another name to call, such as an alias. */
  tool?: string;
}
