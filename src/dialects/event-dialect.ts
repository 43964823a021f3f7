import type { Provider } from "../json/provider";
import type { JsonObject } from "../json/record";
import type { HookEvent } from "../pairing/pairer";
import type { Decision } from "../policy/control-policy";

/** How one host spells its events, and what its hook must answer. */
export interface EventDialect extends Provider {
  /** What `--from` takes. */
  name: string;
  /** The ToolMapping that its tool names belong to. Absent where they are Claude's. */
  host?: string;
  /** The environment variable in which the host tells its hook the project's root. */
  projectVariable?: string;
  /** True where the host starts its hook in the session's folder, while a call's `cwd` may be any. */
  startsInSessionFolder?: boolean;
  /** The dialect of another agent whose hooks this host runs too. A line that this one knows is then read in this one. */
  runsHooksOf?: string;
  /** False where the host can't safely ask a person. The hook then makes an ask a deny. The default is true. */
  canAsk?: boolean;
  /** Whether a line is one of this host's events. It must go by what the line has, never by what it lacks. */
  recognises(line: JsonObject): boolean;
  /** The line in Claude Code's hook vocabulary. Tool names and arguments stay the host's. */
  toEvents(line: JsonObject): HookEvent[];
  /**
   * What the hook answers to a line that starts a call. Absent where the events come from no hook.
   *
   * @param narrowedInput - A search's arguments with the guarded files left out. To use them must approve nothing.
   */
  reply?(decision: Decision | undefined, line: JsonObject, narrowedInput?: JsonObject): HookReply;
}

/** How a hook's process answers its host. */
export interface HookReply {
  /** Written to stdout as it is. */
  stdout?: string;
  /** Written to stderr as it is. */
  stderr?: string;
  /** The default is 0. */
  exitCode?: number;
}
