import type { Provider } from "../json/provider";
import type { AgentSessions } from "./agent-sessions";
import type { AgentSetup } from "./agent-setup";
import type { AgentTrial } from "./agent-trial";

/**
 * Where an agent's program keeps things, and how it is set up and run. It is only a description: `install`, `doctor` and
 * `convert` do the reading, writing and running.
 */
export interface Agent extends Provider {
  /** What the commands take, such as `codex`. */
  name: string;
  /** What people call it, such as `Codex CLI`. */
  title: string;
  /** The name of its executable on the PATH. */
  program: string;
  /** The ToolMapping of its tools. Absent where they are Claude's. */
  host?: string;
  /** Its folder of user settings: the first of these that has a value. One may start with `~` or `$VARIABLE`. */
  folders: readonly string[];
  /** Where its hooks or extensions can be switched on and off. The guard asks before a change there. */
  settings: readonly SettingsPlace[];
  /** What `install` adds to its settings. Without this, `install` can't guard it. */
  setup?: AgentSetup;
  /** How `doctor` runs it. Without this, `doctor` can't prove that it is guarded. */
  trial?: AgentTrial;
  /** Where it keeps its sessions, and how one is resumed. Without this, `convert` can't give it one. */
  sessions?: AgentSessions;
}

/** Some files that can switch a guard on or off. */
export interface SettingsPlace {
  /** One may start with `~` or `$VARIABLE`, and is skipped if that is not set. A relative one is in the project. */
  folders: readonly string[];
  /** Files or folders in each of those. Without any, each of those is meant itself. */
  files?: readonly string[];
}
