import type { SettingsPlace } from "../agents/agent";
import type { InstanceOptions } from "../container/instance-options";
import type { MappingContext, ToolCall, ToolResult } from "../mapping/tool-mapping";
import type { HookEvent, ToolPair } from "../pairing/pairer";
import type { CallSource, Decision } from "../policy/control-policy";

/** What {@link createGuard} takes. */
export interface GuardOptions extends InstanceOptions, MappingContext {
  /** The mapping of the tools that really run. Absent if they are Claude's. */
  host?: string;
  /** Whose names the model uses. The default is the host's. */
  speaks?: "host" | "claude";
  /** The folder in which the session began. Relative paths start there, unless a call has a `cwd` of its own. */
  cwd?: string;
  /** The project's root. The default is the policy file's project, or else the repository around `cwd`, or else `cwd`. */
  project?: string;
  /** Settles an ask, and may wait. Only `true` lets the call run. Without it, an ask is a deny. */
  approve?(call: GuardedCall, decision: Decision): boolean | Promise<boolean>;
  /** Gets each call when it is over. It is not waited for, and what it throws is only a warning. */
  onPair?: (pair: ToolPair) => unknown;
  /** Gets each event as it happens, in Claude Code's hook vocabulary. What it throws is only a warning. */
  onEvent?: (event: HookEvent) => void;
  /** Looks at the files. Without it, as in a browser, paths are judged as text. */
  disk?: Disk;
}

/** What only the machine that runs the tools can tell. */
export interface Disk {
  /** The root of the repository that holds a folder. */
  repositoryAround(folder: string): string | undefined;
  /** Whether there is a file or a folder at an absolute path. */
  exists?(path: string): boolean;
  /** Whether an absolute path that exists is a folder, or leads to one. */
  isFolder?(path: string): boolean;
  /** An absolute path with its symbolic links resolved, as far as it exists. */
  realPath?(path: string): string;
  /** The files below a folder that have the name in `ending`, and whose paths end in it. */
  filesEndingIn?(folder: string, ending: string): string[];
  /** The files and folders that keep the guard on, in a session with these roots. A change to one is an ask. */
  guardFiles?(roots: readonly string[], agentSettings: readonly SettingsPlace[]): string[];
  /** The receipt of `doctor`, if that started this session. The guard then stops every call but its harmless ones. */
  probeReceipt?(): string | undefined;
}

/** A call as the model made it, with what the host tells of where it comes from. */
export interface GuardedCall extends ToolCall, CallSource {
  /** The call's id. */
  id?: string;
  /** The id of the call that made this one. */
  parent?: string;
  /** The folder that this call works in. It moves relative paths, and never the project's root. */
  cwd?: string;
}

/** How a call that ran has ended. */
export interface CallOutcome {
  /** What its tool gave. */
  output?: unknown;
  /** The words of its failure. Absent if it succeeded. */
  error?: string;
  /** False if the call had ended before it was reported, so that its duration is not known. */
  isTimed?: boolean;
}

/** What {@link Guard.run} gives: the tool's result with all that it had beside its text, or an error for the model. */
export type GuardedResult<Result extends ToolResult = ToolResult> = ToolResult &
  Partial<Omit<Result, keyof ToolResult>> & {
    /** What the translation of the call lost. Absent if it was exact. */
    notes?: string[];
  };

/** Judges calls by the policies of one instance, from one project's root. A call that can't be judged is denied. */
export interface Guard {
  /** Gives a deny, an allow, or undefined for no opinion. An ask is settled through `approve`. It never rejects. */
  judge(call: GuardedCall): Promise<Decision | undefined>;
  /**
   * Judges a call, translates it, runs each of the host's calls in order, translates the result, and reports the pair.
   * A call that is denied or unsupported, or whose tool throws, gives an error result. It never rejects.
   */
  run<Result extends ToolResult>(
    call: GuardedCall,
    execute: (hostCall: ToolCall) => Result | Promise<Result>,
  ): Promise<GuardedResult<Result>>;
  /**
   * Decides at once, for a host that asks people by itself. Several calls get one answer: the strictest, and an allow
   * only if all are allowed. It never throws.
   *
   * @param canAsk - If false, an ask is a deny.
   */
  decide(calls: GuardedCall | readonly GuardedCall[], canAsk?: boolean): Decision | undefined;
  /**
   * A search's arguments with the guarded files left out, to run in place of its own. That approves nothing. It is
   * undefined for any other call, and where the host's tool can't say it. `run` does this by itself.
   *
   * @param decision - What was decided of the call. A denied call is not narrowed, and a rewritten one is as rewritten.
   */
  narrow(call: GuardedCall, decision: Decision | undefined): Record<string, unknown> | undefined;
  /** Says, in sentences, which part of a call no rule covers, or why an allow was held back. */
  explain(call: GuardedCall): string[];
  /**
   * Reports a call that the host runs by itself. Call what it gives once, with the outcome, or with none if the call
   * never ran.
   */
  report(call: GuardedCall, decision: Decision | undefined): (outcome?: CallOutcome) => void;
  /** Reports an event, for a host that has hook events of its own. */
  record(event: HookEvent): void;
}
