/** What a patch does to one file. An update's `lines` are its hunks as they were written. */
export type FileChange =
  | { action: "add"; path: string; lines: string[] }
  | { action: "delete"; path: string }
  | { action: "update"; path: string; moveTo?: string; hunks: Hunk[]; lines: string[] };

/** Whole lines of a file, and those that take their place. A line of context is in both. */
export interface Hunk {
  before: string[];
  after: string[];
  /** The patch also says where the lines are: below another line, or at the end of the file. */
  isAnchored?: boolean;
}

export const BEGIN = "*** Begin Patch";
export const END = "*** End Patch";
export const END_OF_FILE = "*** End of File";
export const MOVE = "*** Move to:";
export const HEADERS = { add: "*** Add File:", delete: "*** Delete File:", update: "*** Update File:" } as const;

/** Why a path can't stand in a patch. There is no quoting, and hosts trim and expand paths in different ways. */
export function pathProblem(path: string): string | undefined {
  if (path === "") return "a path in a patch must not be empty.";
  if (/\p{Cc}/u.test(path)) return "a path in a patch can't hold a line break or another control character.";
  if (path !== path.trim()) return "a path in a patch can't start or end with white space.";
  if (/^~($|[\\/])/.test(path)) return 'hosts differ on what "~" means in a patch. Give the whole path.';
  return undefined;
}
