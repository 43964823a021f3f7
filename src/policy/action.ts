import type { Invocation } from "./shell/invocation";
import type { ShellWord } from "./shell/word";
import type { Access } from "./vocabulary";

/**
 * The name of a file that stands for whatever a folder holds. No real name has a NUL in it, so only a pattern that
 * covers all of the folder, such as `secrets/**`, matches it.
 */
export const ANY_FILE = "\0";

/** One thing that a call does. A deny or an ask fires on any; an allow needs all those that are `needed`. */
export interface Action {
  /** What it is, for an explanation: `the command "ls"`. */
  label: string;
  needed: boolean;
  command?: CommandForms;
  /** The command is a whole script, which only a pattern with an operator in it is matched against. */
  isLine?: boolean;
  /** The stages of a pipeline, each with all the commands in it. */
  pipeline?: Invocation[][];
  file?: FileAction;
  /** The file may or may not be opened. That holds back an allow, and fires nothing. */
  isMention?: boolean;
  /** A person is asked if it could be a guarded file: an unknown tool's argument, a patch's file, or what `rm -r` reaches. */
  asks?: boolean;
  /** It may run commands that no rule gets to see: always, or if the host hides what is typed into a program. */
  hides?: "always" | "when typed";
  url?: URL;
  /** It stands for all that is below these paths, so it is void if they are files. */
  searched?: string[];
  /** The folder of a search that leaves the project. */
  outsideFolder?: string;
}

/** A file that is read or edited. */
export interface FileAction {
  access: Access;
  /** Where it may be. */
  paths: string[];
  globs?: Glob[];
  isKnown: boolean;
}

/** Many files, as an absolute pattern. */
export interface Glob {
  pattern: string;
  /** Whether a wildcard matches the dot at the start of a name, as it does not in a shell. */
  matchesDots: boolean;
  /**
   * When it counts as a rule's path. `any`: it could match one. `aimed`: it also spells out a part of that name, as `.env*`
   * does. `placed`: it could match one at the very place that the rule names, not at some greater depth.
   */
  reach: "any" | "aimed" | "placed";
}

/** A simple command, spelt in the ways that a pattern may match it. */
export interface CommandForms {
  /** For a deny or an ask. */
  any: string[];
  /** For an allow. */
  safe: string[];
  /** For an allow with no `*`: these too. */
  exact: string[];
  /** For a deny or an ask: what it does, however it is spelt. */
  invocation?: Invocation;
  /** Its words, after any assignments. */
  words?: readonly ShellWord[];
  /** It is PowerShell's, so case makes no difference. This is the same command for a POSIX shell. */
  posixTwin?: string;
}
