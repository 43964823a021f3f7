import type { ToolRequest } from "./control-policy";

/** Something in a call that could be a guarded file. It stops nothing, and holds back an allow. */
export interface Doubt {
  /** What it is, for an explanation. */
  label: string;
  /** The folder of a search that leaves the project. Only an allow with a `path` for it covers the search. */
  outsideFolder?: string;
}

/** What a pack tells of the files that it guards, so that the guard and the other policies can respect them. */
export interface FileGuard {
  /** What in a call could be one of the files. */
  doubts(request: ToolRequest): Doubt[];
  /** The files that a Grep must leave out, as ripgrep's globs with no braces. */
  hiddenGlobs(request: ToolRequest): string[];
}
