import type { Condition } from "../json/condition";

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
export type PathStep = "percent-decode" | "file-url" | "nfd" | { replace: string; with: string };
