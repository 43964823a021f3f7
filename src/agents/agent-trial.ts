import type { SetupMachine } from "./agent-setup";

/**
 * How `doctor` runs an agent's real program, with the user's own settings, against a scripted API on loopback. The
 * functions only describe: `doctor` does the writing and running.
 */
export interface AgentTrial {
  /** The API that the program is made to ask: Anthropic's Messages, OpenAI's Responses or Chat Completions, or Gemini. */
  api: "messages" | "responses" | "chat-completions" | "gemini";
  /** What an ask does in this agent, as a sentence. */
  ask: string;
  /**
   * One headless run. It must reach no API but the scripted one, whatever the user's settings name, and let `echo` run
   * unasked. It must neither switch a hook on nor grant trust. Give a {@link Diagnosis} where no run would be safe.
   */
  launch(run: TrialRun): Launch | Diagnosis;
  /** The model's call that runs a shell command, given the names of the tools that the program offered. */
  shellCall(command: string, offered: readonly string[]): ScriptedCall;
  /** The model's call that reads a file. With it, a hook that sees only the shell is found out. */
  readCall?(file: string): ScriptedCall;
  /** Why the program may not have asked toolpact, as far as its own settings tell. It is asked only after a failure. */
  diagnose?(machine: TrialMachine, output: string): Diagnosis | undefined;
  /** Sentences for the report, such as that some mode of the program is not guarded. */
  notes?(machine: TrialMachine): readonly string[];
}

/** What a trial may know of the user's machine. All paths are absolute. */
export interface TrialMachine extends SetupMachine {
  /** The names in a folder. Empty if it can't be read. */
  list(folder: string): string[];
}

/** What one run is given. */
export interface TrialRun extends TrialMachine {
  /** The scripted API's origin, such as `http://127.0.0.1:4000`. It answers below any path, such as `/v1`. */
  url: string;
  /** A dummy API key. */
  key: string;
  /** The prompt to give. */
  prompt: string;
  /** A new UUID, for a program that can be told its session's id. */
  sessionId: string;
  /** An empty folder that only the user can read. It is removed after the run. */
  scratch: string;
}

/** How to start the program. Its stdin is closed. */
export interface Launch {
  /** Its arguments. */
  args: readonly string[];
  /** Changes to the user's environment, from which proxies are already gone. Undefined removes a variable. */
  env?: Readonly<Record<string, string | undefined>>;
  /** The text of files to write first, by their paths within `scratch`. */
  files?: Readonly<Record<string, string>>;
  /** The targets of symbolic links to make first, by their paths within `scratch`. */
  links?: Readonly<Record<string, string>>;
  /** Files and folders that the run may leave. Each is removed afterwards, unless it was there before. */
  leftovers?: readonly string[];
  /** Files that the program rewrites by itself. Each gets its text back if the change is the program's alone. */
  rewrites?: {
    /** Their paths. */
    files: readonly string[];
    /** Whether the two texts differ only in what the program writes. */
    isOwnChange(before: string, after: string): boolean;
  };
}

/** A call that the scripted model makes. */
export interface ScriptedCall {
  /** The tool. */
  name: string;
  /** Text is for a custom tool of the Responses API. */
  input: Record<string, unknown> | string;
}

/** Why an agent is not guarded. Neither sentence may hold a credential. */
export interface Diagnosis {
  /** A sentence that says why. */
  cause: string;
  /** The command that mends it or, where there is none, what to do. From `diagnose`, `$INSTALL` stands for the project's `install`. */
  fix: string;
}
