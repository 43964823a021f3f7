import { own } from "../json/record";
import data from "./vocabulary.json";

// What the engine knows of Claude's tools and of common programs is data, in vocabulary.json.

/** What is done to a file. */
export type Access = "read" | "edit";

/** The arguments of a tool that hold a command, a path or a URL. */
export interface ToolFacts {
  command?: string;
  read?: string;
  edit?: string;
  /** The tool searches a folder, and this argument picks files in it. */
  search?: string;
  url?: string;
  defaults?: Record<string, unknown>;
}

/** What a program does with its arguments. */
export interface ProgramFacts {
  /** It runs the rest as a command. A transparent wrapper needs no allow rule of its own. */
  wraps?: "transparently" | "visibly" | "as a script";
  /** Options that take the next word. */
  valued?: string[];
  /** How many words stand between the options and the command, or the files. */
  operands?: number;
  /** With one of these options, it wraps nothing, or has no such words. */
  unless?: string[];
  /** Options whose value is a script. */
  script?: string[];
  /** Options that are followed by a command, up to `;` or `+`. */
  runs?: string[];
  /** Only a rule with no `*` allows it: always, or with one of these options. */
  exactOnly?: boolean;
  risky?: string[];
  hasSubcommands?: boolean;
  changesFolder?: boolean;
  /** What it does to the files that it is given. `needsFiles`: they need an allow rule, as a redirection's do. */
  files?: Access[];
  lastFile?: Access;
  editsWith?: string[];
  needsFiles?: boolean;
  /** It reads whatever is below a folder: always, or with one of these options. */
  recurses?: boolean;
  recursesWith?: string[];
}

export const TOOLS = data.tools as Record<string, ToolFacts>;

/** The tool names by which a rule with a path means every read, or every edit. */
export const ACCESS_NAMES: Record<Access, string[]> = data.accessNames;

/** Variables whose assignment changes nothing of what a command may do. */
export const SAFE_VARIABLES: readonly string[] = data.safeVariables;

export const isShell = (program: string) => data.shells.includes(program);

export const toolFacts = (tool: string) => (own(TOOLS, tool) ?? {}) as ToolFacts;

export function programFacts(program: string): ProgramFacts {
  if (data.readers.includes(program)) return { files: ["read"] };
  return data.editors.includes(program) ? { files: ["edit"] } : (own(data.programs, program) ?? {});
}
