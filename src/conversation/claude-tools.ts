import { own, type JsonObject } from "../json/record";
import data from "./claude-tools.json";

/** What is known of one of Claude Code's own tools. */
export interface ClaudeTool {
  /** The schema of its arguments in Claude Code 2.1.358. */
  schema: JsonObject;
  /** The arguments that only label a call. */
  cosmetic?: string[];
}

/** Claude Code's own tools, by name. */
export const CLAUDE_TOOLS: Readonly<Record<string, ClaudeTool>> = data;

/** Its tools whose arguments depend on the version or the system, so that only their names are known. */
const OTHER_NAMES = [
  "AskUserQuestion",
  "EnterPlanMode",
  "ExitPlanMode",
  "Monitor",
  "MultiEdit",
  "PowerShell",
  "Skill",
  "Task",
  "TaskOutput",
  "TaskStop",
];

/** The names of all of Claude Code's own tools. */
export const CLAUDE_TOOL_NAMES: readonly string[] = [...Object.keys(CLAUDE_TOOLS), ...OTHER_NAMES];

/** One of Claude Code's own tools, if its arguments are known. */
export function claudeTool(name: string): ClaudeTool | undefined {
  return own(CLAUDE_TOOLS, name) as ClaudeTool | undefined;
}

const CHANGE_NOTHING = ["Read", "Grep", "Glob", "WebFetch", "WebSearch", "TodoWrite", "Agent"];

/** Whether a call to this tool, by itself, leaves the user's files as they are. */
export function changesNothing(name: string): boolean {
  return CHANGE_NOTHING.includes(name);
}
