import type { Access } from "./vocabulary";

/**
 * The name of a file that stands for whatever a folder holds. No real name has a NUL in it, so only a pattern that
 * covers all of the folder, such as `secrets/**`, matches it.
 */
export const ANY_FILE = "\0";

/** One thing that a call does. A deny or an ask fires on any; an allow needs all those that are `needed`. */
export interface Action {
  needed: boolean;
  command?: CommandForms;
  /** The command is the whole line, which only a pattern with an operator in it is matched against. */
  isLine?: boolean;
  file?: { access: Access; paths: string[]; isKnown: boolean };
  /** The file is only named, by a program that may or may not open it. That stops an allow, and fires nothing. */
  isMention?: boolean;
  domain?: string;
}

/** A simple command, spelt in the ways that a pattern may match it. */
export interface CommandForms {
  /** For a deny or an ask. */
  any: string[];
  /** For an allow. */
  safe: string[];
  /** For an allow with no `*`: these too. */
  exact: string[];
}
