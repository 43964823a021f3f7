import { ANY_FILE, type Action } from "./action";
import type { ToolRequest } from "./control-policy";
import type { Doubt } from "./file-guard";

/** `a.ts` is taken for a file, and `conf.d`, `v1.2` and `.github` for folders. */
const FILE_NAME = /[^./]\.(?!d$)[a-z]\w*$/i;

/** Nothing is below a file, so a search of one reaches no other. Where the disk has not told, the name decides. */
export function withoutSearchesOfFiles(actions: Action[], kinds: ToolRequest["kinds"]): Action[] {
  const isFile = (path: string) => (kinds?.[path] ? kinds[path] === "file" : FILE_NAME.test(path));
  return actions.filter(({ searched }) => !searched?.every(isFile));
}

/** The doubt that an action is of a file which this rule guards. */
export function doubtAbout({ label, outsideFolder }: Action, rule: string): Doubt {
  return {
    label: `${label}, which could be of a file that the rule "${rule}" guards`,
    ...(outsideFolder !== undefined && { outsideFolder }),
  };
}

/** What an allow must cover to overcome a doubt: the whole tool, or the path of a search that leaves the project. */
export function needOf({ label, outsideFolder }: Doubt): Action {
  if (outsideFolder === undefined) return { label, needed: true };
  const paths = [outsideFolder, `${outsideFolder.replace(/\/$/, "")}/${ANY_FILE}`];
  return { label, needed: true, outsideFolder, file: { access: "read", paths, isKnown: true } };
}
