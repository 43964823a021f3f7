import type { FileAction } from "../action";
import { below, type Folders } from "../paths";
import { isLeftOut, type Part, type Reason, type Wish } from "./part";

/** Keys and settings are kept in files of other kinds, such as JSON, YAML and text. */
const SOURCE_FILE =
  /[^/]\.([cm]?[jt]s|[jt]sx|vue|svelte|astro|s?css|html|mdx?|rst|pyi?|go|rs|rb|java|kt|scala|swift|cs|[ch](pp)?|cc|php|exs?|dart|lua|zig|proto|graphql)$/;
const MANIFEST = /(^|\/)(package\.json|tsconfig(\.\w+)?\.json|Cargo\.toml|pyproject\.toml|go\.mod|Makefile)$/;
/** A name in which no character means anything to a pattern. */
const PLAIN_NAME = /^\w[\w.-]{0,63}$/;

/** A path from the project's root. A session that began in the home folder, or above it, has no project. */
export function inProject(path: string, { project, cwd, home }: Folders): string | undefined {
  const root = project ?? cwd;
  return below(root, home) === undefined ? below(root, path)?.replace(/\/$/, "") : undefined;
}

/** Why no allow should reach this path, whether or not its contents are read. */
export function placeRefusal(path: string, folders: Folders): Reason | undefined {
  const inside = inProject(path, folders);
  if (inside === undefined) return "outside";
  return isLeftOut(inside) ? "secret" : undefined;
}

/** Why no allow should show this file's contents. */
export function contentRefusal(path: string, folders: Folders): Reason | undefined {
  return placeRefusal(path, folders) ?? (SOURCE_FILE.test(path) || MANIFEST.test(path) ? undefined : "notSource");
}

/** A file that a tool or a redirection opens. Its rule is for one kind of source file, in one top folder. */
export function filePart({ access, paths, isKnown }: FileAction, program: string, folders: Folders): Part {
  const [path, ...others] = paths;
  if (!isKnown || path === undefined) return { program, refusal: "unread" };
  // A search has a second path, which stands for all that is below the first.
  if (others.length > 0 && !SOURCE_FILE.test(path))
    return { program, refusal: placeRefusal(path, folders) ?? "secret" };

  const inside = below(folders.project ?? folders.cwd, path);
  if (inside === undefined) return { program, refusal: "outside" };
  if (isLeftOut(inside)) return { program, refusal: "secret" };
  // A manifest's scripts are what an allowed `npm test` runs, so it may only be read.
  const manifest = access === "read" ? MANIFEST.exec(inside)?.[2] : undefined;
  const extension = SOURCE_FILE.exec(inside)?.[1];
  if (!manifest && !extension) return { program, refusal: "notSource" };
  const [top = "", ...deeper] = inside.split("/");
  if (!PLAIN_NAME.test(top)) return { program, refusal: "notExact" };

  const tool = access === "read" ? "Read" : "Edit";
  const wish: Wish =
    deeper.length === 0
      ? { name: `${access}-top-files`, kind: "path", tool, patterns: [`/${top}`] }
      : { name: `${access}-in-${top}`, kind: "folder", tool, patterns: [`${top}/**/${manifest ?? `*.${extension}`}`] };
  return { program, wish, refusal: placeRefusal(path, folders) };
}

/** A tool that gives only the names of files may list the whole project. */
export function listingPart({ paths }: FileAction, tool: string, folders: Folders): Part {
  if (paths.some((path) => below(folders.project ?? folders.cwd, path) === undefined))
    return { program: tool, refusal: "outside" };
  const wish: Wish = { name: tool.toLowerCase(), kind: "path", tool, patterns: ["/**"] };
  return { program: tool, wish, refusal: inProject(paths[0]!, folders) === undefined ? "outside" : undefined };
}
