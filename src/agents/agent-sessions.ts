/** How `convert` gives an agent a new session. */
export interface AgentSessions {
  /** The HistoryFormat of its sessions, which must have `create`. The default is the agent's name. */
  format?: string;
  /** For an agent that resumes with the model, or the provider, that a session names: the one that its user would get in this folder. */
  model?(machine: SessionMachine, cwd: string): string | undefined;
  /** For an agent whose sessions don't name their folder: that of the session in this file, as the files around it tell. */
  folderOf?(file: string, read: SessionMachine["read"]): string | undefined;
  /** Says where a new session goes, and how it is resumed. It writes nothing. */
  place(session: NewSession, machine: SessionMachine): SessionPlace;
}

/** A session that is about to be written. */
export interface NewSession {
  /** The id that the format gave it, or else the conversation's uuid. */
  id: string;
  /** The absolute folder that it is to go on in, with its links resolved. */
  cwd: string;
  /** When it is made, in milliseconds since 1970. */
  time: number;
  /** The start of its first prompt. */
  title: string;
}

/** What an agent may know of the machine when it places a session. */
export interface SessionMachine {
  /** The first of the agent's `folders` that has a value, as an absolute path. */
  folder: string;
  /** The user's home folder. */
  home: string;
  /** The environment's variables. */
  env: Readonly<Record<string, string | undefined>>;
  /** The text of a file. Undefined if there is none. */
  read(path: string): string | undefined;
  /** A TOML file's value. It is empty if there is no file, and undefined if that can't be parsed. */
  readToml(path: string): unknown;
}

/** Where a new session goes, and how it is resumed. */
export interface SessionPlace {
  /** The absolute path of its file. Missing folders are made. */
  file: string;
  /** Further files that the agent needs to find it, each with its whole new text. They are written after the session. */
  otherFiles?: readonly {
    /** Where it goes. */
    path: string;
    /** All that it is to hold. */
    text: string;
  }[];
  /** The words of a command that must take the file in first. It is printed before `resume`, and is not run. */
  importCommand?: readonly string[];
  /** The words of the command that resumes it in its folder, starting with the program. */
  resume: readonly string[];
}
