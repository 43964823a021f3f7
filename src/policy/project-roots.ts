import { extensibleCopy } from "../json/record";
import type { PolicyFile, ToolRequest } from "./control-policy";
import { below, normalise, UNKNOWN_CWD } from "./paths";

/** Where a session began. A call's own folder may be anywhere, since the model can pick it. */
export interface SessionFolders {
  folder?: string;
  /** The root of the repository around that folder. */
  repository?: string;
}

/**
 * A request with the roots that one policy's paths start from. A root that the request names is the only one.
 *
 * Otherwise the root is the policy's own project if the session is inside it, or else the session's repository, or else
 * its folder. Allows hold only from there. Denies and asks also hold from the other folders that their author may have
 * had in mind.
 */
export function withRoots(request: ToolRequest, file: PolicyFile | undefined, session: SessionFolders): ToolRequest {
  if (request?.project || (!file && !session.folder)) return request;
  const start: unknown = session.folder ?? request?.cwd;
  const ownProject = file?.projects.find((folder) => typeof start === "string" && isInside(folder, start));
  const project = ownProject ?? session.repository ?? session.folder;
  const candidates = [ownProject ?? session.folder, ...(file?.projects ?? []), ...(file?.folders ?? [])];
  const otherRoots = [...new Set(candidates)].filter((root): root is string => root !== undefined && root !== project);
  const rooted = extensibleCopy(request);
  if (project) rooted.project = project;
  if (otherRoots.length > 0) rooted.otherRoots = otherRoots;
  return rooted;
}

function isInside(folder: string, path: string): boolean {
  const absolute = (one: string) => normalise(one, { cwd: UNKNOWN_CWD, home: UNKNOWN_CWD });
  return below(absolute(folder), absolute(path)) !== undefined;
}
