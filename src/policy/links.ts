import { own } from "../json/record";
import { ANY_FILE, type Action } from "./action";
import type { ToolRequest } from "./control-policy";
import { below, type Folders } from "./paths";

const CONTENTS = `/${ANY_FILE}`;

/** A path as the disk knows it: the folder, where it stands for all that a folder holds. */
export const onDisk = (path: string) => (path.endsWith(CONTENTS) ? path.slice(0, -CONTENTS.length) : path);

/**
 * Adds, for each file behind a symbolic link, the same action on its target. So a deny holds for the link or the
 * target, and an allow needs both.
 */
export function throughLinks(actions: Action[], links: ToolRequest["links"], folders: Folders): Action[] {
  if (!links) return actions;
  const isInProject = (path: string) => below(folders.project ?? folders.cwd, path) !== undefined;

  function targetsOf(path: string): string[] {
    const targets = (own(links, onDisk(path)) ?? []) as string[];
    return targets.map((target) => target + path.slice(onDisk(path).length));
  }

  return actions.flatMap((action) => {
    const { file, command, isMention } = action;
    if (!file) return action;
    const paths = file.paths.flatMap(targetsOf);
    const globs = (file.globs ?? []).flatMap((glob) =>
      targetsOf(glob.pattern).map((pattern) => ({ ...glob, pattern })),
    );
    if (paths.length + globs.length === 0) return action;
    const label = `${action.label}, which leads to ${JSON.stringify(onDisk(paths[0] ?? globs[0]!.pattern))}`;
    const target = { ...action, label, file: { ...file, paths, globs } };
    // As for any program's write outside the project, an allow of the command with a `*` is not enough.
    const writesOutside = command && !isMention && file.access === "edit" && !paths.some(isInProject);
    return [
      action,
      writesOutside ? { ...target, needed: true, command: { any: [], safe: [], exact: command.exact } } : target,
    ];
  });
}
