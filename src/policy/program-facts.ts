/** What a program does with its arguments. */
export interface ProgramFacts {
  /**
   * Its options. A key lists synonyms, such as `-f --force`. Its value lists roles:
   *
   * - `flag`, `optional`, `value`, `two`: it takes no value, one only if that is attached, one, or two.
   * - `read`, `edit`: its value is a file. `into`: a folder that the operands go into. `glob`: picks the files that are read.
   * - `script`: its value is shell code. `runs`: a command follows it, up to `;` or `+`.
   * - `pattern`: its value stands for the leading operand, as with `grep -e`.
   * - `recursive`, `inPlace`: it makes the program use all below its operands, or edit them.
   * - `stop`: it makes the program run or change nothing, as with `command -v` and `git rm --cached`.
   * - `risky`, beside another role: only an allow with no `*` covers the command.
   */
  options?: Record<string, string>;
  /** `-name` is one option, not a bundle of letters. */
  wordOptions?: boolean;
  /** By name, with synonyms after it. Their options add to the program's. */
  subcommands?: Record<string, ProgramFacts>;
  /**
   * It runs the rest as a command. A transparent wrapper needs no allow of its own, and a runner's allow, such as
   * `npx eslint *`, covers what it runs. Of any other, both need one.
   */
  wraps?: "transparently" | "visibly" | "as a runner" | "as a script";
  /** It runs a script that it is given with `-c`, or on stdin. */
  shell?: boolean;
  /** How many operands come before the command, or the files. */
  operands?: number;
  /** Only a rule with no `*` allows it. */
  exactOnly?: boolean;
  /** Its operand is the new working folder. */
  changesFolder?: boolean;
  /** Its operands set variables. */
  assigns?: boolean;
  /** It only prints its words, so they are no files, and may hold variables. */
  printsOnly?: boolean;
  /** It applies a patch in the `*** Begin Patch` format, which is its operand or on stdin. */
  appliesPatch?: boolean;
  /** What it does to the files that its operands name. */
  files?: ("read" | "edit")[];
  /** What it does to the last of them instead, which may be a folder that the others go into. */
  lastFile?: "read" | "edit";
  /** Its files need an allow rule, as a redirection's do. */
  needsFiles?: boolean;
  /** It reads what is below a folder: all of it, or all but dot files. */
  recurses?: "visible" | "all";
}

/** The arguments of a tool that hold a command, a path or a URL. */
export interface ToolFacts {
  /** Holds a shell command. */
  command?: string;
  /** The language of that command. The default is `bash`. */
  language?: "bash" | "powershell";
  /** Holds a file that is read, or a list of them. */
  read?: string;
  /** Holds a file that is changed, or a list of them. */
  edit?: string;
  /** The tool searches the folder in `read`, and this argument picks files in it. */
  search?: string;
  /** The search gives only the names of files, so a wide glob opens no guarded one. */
  listsOnly?: boolean;
  /** Holds a URL. Dots lead into an object. */
  url?: string;
  /** What the tool assumes for arguments that are left out. */
  defaults?: Record<string, unknown>;
}

/** What a pack adds to the engine's knowledge. It holds for that pack's rules alone. */
export interface PackVocabulary {
  /** Programs by name, with synonyms after it. One replaces the built-in program of its name. */
  programs?: Record<string, ProgramFacts>;
  /** Variables whose assignment changes nothing of what a command may do. */
  safeVariables?: string[];
  /** More tools, such as an MCP server's. */
  tools?: Record<string, ToolFacts>;
}
