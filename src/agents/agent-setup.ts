import type { Diagnosis } from "./agent-trial";
import type { JsonObject } from "../json/record";

/** What `install` adds to an agent's user settings. The agent is wired once, for all of its guarded projects. */
export interface AgentSetup {
  /** The files to write. */
  files: readonly (HookFile | ModuleFile)[];
  /** Why the agent would run unguarded in a folder although all is installed. `install` and `doctor` both ask. */
  obstacle?(machine: SetupMachine): Diagnosis | undefined;
}

/**
 * Hooks in a JSON file, which may have comments and other settings. They are answered in the dialect that has the
 * agent's name. The session's folder is in that dialect's `projectVariable`, or else is the hook's working folder.
 */
export interface HookFile {
  /** Tells it from a {@link ModuleFile}. */
  kind: "hooks";
  /** Its path from the agent's folder. */
  file: string;
  /** What a new file holds besides the hooks, such as `{version: 1}`. */
  initial?: JsonObject;
  /** The keys that lead to the object that has a list for each event, such as `["hooks"]`. */
  at: readonly string[];
  /** The hooks that judge a call, and log it. */
  judge: HookEntries;
  /** The hooks that only log. They are there only while some project has a log. */
  log?: HookEntries;
  /** For an agent that shows nobody a hook's stderr: the stdout that blocks a call when toolpact can't be started. */
  denial?(reason: string): string;
  /** For an agent that runs only the hooks whose hash it has on record. */
  trust?: HookTrust;
}

/** One entry for the lists of some events. */
export interface HookEntries {
  /** The agent's names for the events. */
  events: readonly string[];
  /** For an event that not every version takes, the first that does. It is not added unless `--version` gives that or a later one. */
  since?: Readonly<Record<string, string>>;
  /** The entry. The value `"$COMMAND"`, at any depth, stands for toolpact's command line for a POSIX shell. */
  entry: JsonObject;
}

/** How an agent's program is asked for the hashes of its hooks, and where it keeps those that it trusts. */
export interface HookTrust {
  /** The TOML file with the record, from the agent's folder. */
  file: string;
  /** The keys that lead to the table that has a table for each hook. */
  at: readonly string[];
  /** The key of the hash in a hook's table. */
  field: string;
  /** How the keys of an entry's hooks begin, given the hook file, the event and the entry's place in its list. */
  keyPrefix(file: string, event: string, index: number): string;
  /** The variable that gives the program another folder. It is asked about a copy of the hook file there. */
  folderVariable: string;
  /** The arguments that start the program as a server of JSON lines. */
  args: readonly string[];
  /** The lines to send it. */
  requests: readonly JsonObject[];
  /** The hooks that a line of its output lists, or undefined if it is another line. */
  hooksIn(line: JsonObject):
    | readonly {
        /** What the settings call the hook. */
        key: string;
        /** What they must hold to trust it. */
        hash: string;
        /** What it runs. */
        command: string;
      }[]
    | undefined;
}

/** An ES module that the agent loads by itself, and that loads one of toolpact's entry points. The file is toolpact's. */
export interface ModuleFile {
  /** Tells it from a {@link HookFile}. */
  kind: "module";
  /** Its path from the agent's folder. */
  file: string;
  /** A package's entry point, such as `toolpact/bridge`. It is resolved from toolpact's own folder. */
  entryPoint: string;
  /**
   * The module's code. `install` defines two names before it. `installed` is `{list, agent}`: the file of guarded
   * projects, and the agent's name. `await loadIfGuarded(folder)` gives the entry point's exports, or undefined if a
   * session in that folder is not guarded. If it rejects, its message says how to mend that, and calls must be blocked.
   */
  source: string;
}

/** What an {@link AgentSetup} may look at. */
export interface SetupMachine {
  /** The folder in which the session would begin, with links resolved. */
  cwd: string;
  /** The user's home folder. */
  home: string;
  /** The agent's folder of user settings. */
  folder: string;
  /** The user's environment. */
  env: Readonly<Record<string, string | undefined>>;
  /** A file's text, or undefined if it can't be read. */
  readText(path: string): string | undefined;
  /** A JSON file's value, comments allowed, or undefined if it can't be read. */
  readJson(path: string): unknown;
  /** A TOML file's value. It is empty if there is no file, and undefined if that can't be parsed. */
  readToml(path: string): unknown;
  /** A path with its links resolved, or as it is if it leads nowhere. */
  realPath(path: string): string;
}
