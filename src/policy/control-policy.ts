import type { Provider } from "../json/provider";
import type { Doubt, FileGuard } from "./file-guard";

/** Where a call comes from. Each field is there only if the host tells it. */
export interface CallSource {
  /** The session. */
  session_id?: string;
  /** The subagent that makes the call. Absent for the main agent. */
  agent_id?: string;
  /** That subagent's kind, such as `Explore`. */
  agent_type?: string;
  /** The host's permission mode, such as `plan`. */
  permission_mode?: string;
}

/** A tool call that waits for a decision, in Claude's names. */
export interface ToolRequest extends CallSource {
  /** The tool. */
  tool_name: string;
  /** Its arguments. */
  input: Record<string, unknown>;
  /** The folder that relative paths start from. */
  cwd?: string;
  /** The project's root, which a rule's paths start from. The default is `cwd`. */
  project?: string;
  /** More folders that the rules may have been written for. The paths of a deny or an ask start from these too. */
  otherRoots?: readonly string[];
  /** The call is also judged under another name. Only rules for this one should answer, and no default. */
  isOtherName?: boolean;
  /** No policy is asked about what is later typed into a program that this call starts. */
  typingIsUnseen?: boolean;
  /** For each absolute path of the call that passes through a symbolic link, the spellings of its target. */
  links?: Record<string, string[]>;
  /** What the guard found at the paths that a command searches. A path that is not there is judged by its name. */
  kinds?: Readonly<Record<string, "file" | "folder">>;
  /** What in the call could be a file that another policy guards. Only a policy with a `fileGuard` gets these. */
  doubts?: readonly Doubt[];
}

/** A policy's opinion of a call. */
export interface Decision {
  /** `ask` leaves it to a person. */
  behavior: "allow" | "ask" | "deny";
  /** The reason. A deny always has one. */
  message?: string;
  /** The arguments to run with instead. */
  updatedInput?: Record<string, unknown>;
  /** The rule that decided. */
  rule?: string;
}

/** Allows or denies tool calls. */
export interface ControlPolicy extends Provider {
  /** Gives undefined when the policy has no opinion. */
  decide(request: ToolRequest): Decision | undefined;
  /** The names of all the rules that match by themselves, whichever decides. A pack's examples are checked with it. */
  matchingRules?(request: ToolRequest): string[];
  /** Says, in sentences, which part of a call no rule covers, or why an allow was held back. */
  explain?(request: ToolRequest): string[];
  /** Its denies and asks whose tools all look misspelt. `install` refuses those that no agent has. */
  misspeltGuards?: readonly {
    /** The names as they are written. */
    tools: readonly string[];
    /** A sentence that names the rule. */
    problem: string;
  }[];
  /** The names of all its rules, so that a replay can list those that never fired. */
  ruleIds?: readonly string[];
  /** Tells of the files that it guards. Each pack has one. */
  fileGuard?: FileGuard;
  /** The file that it was loaded from. `loadPlugin` sets this. */
  loadedFrom?: PolicyFile;
}

/** Where a policy's file is. Each list has the folder as it was named, and with its links resolved. */
export interface PolicyFile {
  /** The file's absolute path. */
  path: string;
  /** The folder that holds it. */
  folders: readonly string[];
  /** The project that it belongs to. Empty if it is in none. */
  projects: readonly string[];
}
