import { compileCondition, type Condition } from "../json/condition";
import { compileAt } from "../json/rule-error";

/** How a host gets from the path in a call to the file that it opens. The guard judges each file that it could be. */
export interface HostPaths {
  /** The arguments of its tools that hold a path, or a list of them. */
  arguments?: string[];
  /** What it may do to a path, in order. Each step may be skipped, as hosts do when the file exists without it. */
  steps?: PathStep[];
  /** The tools that look for a missing file by its ending, each with a condition on the call's arguments. */
  searchesByEnding?: Record<string, Condition>;
  /** The argument that names the folder of one call, where the host's hook gives that as the call's `cwd`. */
  folder?: string;
}

/** A conversion, or the replacement of each match of a regular expression. */
export type PathStep = "percent-decode" | "file-url" | "nfd" | PathReplacement;

/** Replaces a part of a path. */
export interface PathReplacement {
  /** A regular expression. */
  replace: string;
  /** What takes the place of each match. */
  with: string;
}

/** Refuses a pattern that does not compile as the pack loads, and not in the middle of a session. */
export function checkedPaths(paths: HostPaths, source: string): HostPaths {
  for (const [index, step] of (paths.steps ?? []).entries()) {
    if (typeof step === "object")
      compileAt({ source, pointer: `/paths/steps/${index}/replace` }, () => new RegExp(step.replace, "u"));
  }
  for (const when of Object.values(paths.searchesByEnding ?? {}))
    compileAt({ source, pointer: "/paths/searchesByEnding" }, () => compileCondition(when));
  return paths;
}
