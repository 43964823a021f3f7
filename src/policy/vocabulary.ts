import { memoized, own } from "../json/record";
import type { PackVocabulary, ProgramFacts, ToolFacts } from "./program-facts";
import programs from "./programs.json";
import data from "./vocabulary.json";

// What the engine knows of Claude's tools and of common programs is data, in vocabulary.json and programs.json.

export type { ToolFacts } from "./program-facts";

/** What is done to a file. */
export type Access = "read" | "edit";

export const TOOLS = data.tools as Record<string, ToolFacts>;

/** The tool names by which a rule with a path means every read, or every edit. */
export const ACCESS_NAMES: Record<Access, string[]> = data.accessNames;

export const toolFacts = (tool: string) => (own(TOOLS, tool) ?? {}) as ToolFacts;

/** Whether the engine reads the arguments of one of Claude's tools, or knows that they hold nothing to judge. */
export function isKnownTool(tool: string): boolean {
  return own(TOOLS, tool) !== undefined || Object.values(data.harmless).some((names) => names.includes(tool));
}

/** An entry of a table whose keys list synonyms. The first name is the one that stands for all. */
export class Named<T> {
  readonly names: string[];

  constructor(
    private readonly table: Record<string, T>,
    private readonly key: string,
  ) {
    this.names = key.trim().split(/\s+/);
  }

  /** It is read only on demand, since the hook's bundle parses a program's facts when they are first read. */
  get value(): T {
    return this.table[this.key]!;
  }
}

const indexOf = memoized((table: Record<string, unknown>) => {
  const index = new Map<string, Named<unknown>>();
  for (const key of Object.keys(table)) {
    const entry = new Named(table, key);
    for (const name of entry.names) index.set(name, entry);
  }
  return index;
});

/** A table whose keys list synonyms, by each name. */
export function byName<T>(table: Record<string, T> = NO_ENTRIES): Map<string, Named<T>> {
  return indexOf(table) as Map<string, Named<T>>;
}

const NO_ENTRIES = {};

/** The built-in knowledge, with a pack's on top. */
export class Vocabulary {
  readonly tools: Record<string, ToolFacts>;

  /** Packs that add nothing share one, and so share what was read by it. */
  static of(added?: PackVocabulary): Vocabulary {
    return added ? new Vocabulary(added) : BUILT_IN;
  }

  constructor(private readonly added: PackVocabulary = {}) {
    this.tools = { ...TOOLS, ...added.tools };
  }

  tool(name: string): ToolFacts | undefined {
    return own(this.tools, name) as ToolFacts | undefined;
  }

  /** `/bin/rm` and `RM.exe` are `rm`, and a synonym has the name that stands for it. */
  program(word: string): { name: string; facts: ProgramFacts } {
    const file = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
    const name = /^(.*)\.exe$/i.exec(file)?.[1]!.toLowerCase() ?? file;
    const known = byName(this.added.programs).get(name) ?? byName(programs as Record<string, ProgramFacts>).get(name);
    return { name: known?.names[0] ?? name, facts: known?.value ?? {} };
  }

  /** Whether `NAME=value` changes nothing of what a command may do. */
  isSafeAssignment(assignment: string): boolean {
    const name = assignment.split("=", 1)[0]!;
    return data.safeVariables.includes(name) || this.added.safeVariables?.includes(name) === true;
  }
}

const BUILT_IN = new Vocabulary();
