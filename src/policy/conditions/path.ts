import type { Ignore } from "ignore";
import { lazily, listOf, obtain } from "../../json/record";
import { resolvePosix } from "../../text/file-path";
import { ANY_FILE, type FileAction, type Glob } from "../action";
import { sharedPath } from "../glob-overlap";
import { below, normalise, UNKNOWN_CWD, type Folders } from "../paths";
import { coversPatterns, type RuleCondition } from "./condition";

/** Whether a file matches. Only a deny or an ask looks at its globs. */
type PathMatcher = (file: FileAction, folders: Folders) => boolean;

/** One pattern, and the plain text in lower case that every path which it matches must hold. Few paths do. */
interface CompiledPath {
  literal: string;
  matches: PathMatcher;
}

/** Most calls name no path that comes near a pattern, and never need the library. */
const gitignoreLibrary = lazily(() => (require("ignore") as { default: typeof import("ignore") }).default);

const ANCHOR = /^(\/\/|~\/|\/|[a-z]:[\\/])/i;

/** A pattern with one leading slash, and then a folder that is far more often the system's than a project's. */
const SYSTEM_FOLDER = /^\/(etc|usr|var|home|root|Users|opt|proc|sys|boot|sbin|mnt|tmp|private|Volumes)(\/|$)/;

/** Whether a pattern starts from the working folder. */
export const isRelative = (pattern: string) => !ANCHOR.test(pattern);

const isException = (pattern: string) => pattern.startsWith("!");

/** A file that is read or edited. No allow covers a file that can't be known. */
export const pathCondition: RuleCondition = {
  field: "path",
  compile({ written, isAllow, root }) {
    const matcher = lazily(() => compilePaths(listOf(written.path), isAllow, root));
    return ({ folders }, { file }) => file !== undefined && (file.isKnown || !isAllow) && matcher()(file, folders);
  },
  patterns: ({ path }) => listOf(path),
  covers(wide, narrow) {
    const isFolderOf = (pattern: string, text: string) =>
      pattern.endsWith("/**") && text.startsWith(pattern.slice(0, -2));
    return !listOf(wide.path).some(isException) && coversPatterns(wide.path, narrow.path, isFolderOf);
  },
  argumentOf: (tool) => tool.read ?? tool.edit,
  seesIntoCommands: true,
  whyImpossible: ({ path }) => (listOf(path).every(isException) ? "it has only exceptions" : undefined),
  slips({ written: { path, examples }, isAllow }) {
    // Such a deny or ask is absolute too.
    if (!isAllow) return [];
    // A project may have an `etc` of its own. A rule's examples show which one is meant, and conformance runs them.
    if (examples?.match) return [];
    return listOf(path)
      .filter((pattern) => SYSTEM_FOLDER.test(pattern))
      .map((pattern) => `has the path "${pattern}", which starts from the project. Did you mean "/${pattern}"?`);
  },
};

/**
 * Compiles gitignore patterns with Claude Code's anchors: `//` is the root, `~/` the home, and all else the project. A deny
 * or an ask reaches further than an allow does, and ignores case.
 */
function compilePaths(patterns: readonly string[], isAllow: boolean, root: string | undefined): PathMatcher {
  const compiled = patterns.flatMap((written, index) => {
    const exceptions = patterns.slice(index).filter(isException);
    return isException(written) ? [] : compilePath(written, exceptions, isAllow, root);
  });
  return (file, folders) => {
    const hasGlobs = Boolean(file.globs?.length);
    const text = file.paths.join("\n").toLowerCase();
    for (const { literal, matches } of compiled)
      if ((hasGlobs || text.includes(literal)) && matches(file, folders)) return true;
    return false;
  };
}

function compilePath(written: string, exceptions: string[], isAllow: boolean, root: string | undefined): CompiledPath {
  const [, anchor = "", up = "", rest = ""] = /^(\/\/|~\/|\/|[a-z]:\/|(?:\.\/)+)?((?:\.\.\/)*)(.*)$/is.exec(
    withoutDetours(withSlashes(written)),
  )!;
  const isFree = isRelative(written) && up === "";
  const gitignore = gitignoreOf(rest, isFree, isAllow);
  const lines = [gitignore, ...(isFree ? exceptions.map((one) => withoutDetours(one).replace(/^!(\.\/)*/, "!")) : [])];
  const isAnywhere = !isAllow && anchor === "" && isFree && /^(\*\*\/.*|[^/]*\/?)$/.test(rest);
  const compiled = new Map<boolean, Ignore>();
  const literal = literalOf(gitignore);
  const shape = lazily(() => shapeOf(gitignore));

  /** The folders that the pattern starts from. */
  function basesOf(folders: Folders, file: FileAction): string[] {
    const { cwd, project = cwd } = folders;
    let starts = [anchor];
    if (anchor === "//") starts = ["/"];
    if (anchor === "/") starts = [root ?? project];
    // A pack with a root of its own keeps Claude Code's meaning, in which a relative pattern starts at the working folder.
    if (isRelative(written)) starts = isAllow ? [root === undefined ? project : cwd] : [...new Set([project, cwd])];
    const startsAtProject = isRelative(written) || (anchor === "/" && root === undefined);
    if (startsAtProject && !isAllow) starts.push(...otherRootsAround(file, folders));
    // One slash may have been meant as the system's root, but not where that would take in the whole project.
    const mayBeAbsolute = anchor === "/" && up === "" && !isAllow;
    if (mayBeAbsolute && !matchesPath(resolvePosix(project, ANY_FILE), "/", folders)) starts.push("/");
    return starts.map((start) => {
      const base = normalise(start, folders);
      return up === "" ? base : resolvePosix(base, up);
    });
  }

  function matchesPath(path: string, base: string, { isWindows }: Folders): boolean {
    if (!path.toLowerCase().includes(literal)) return false;
    const ignore = gitignoreLibrary();
    const ignorecase = !isAllow || Boolean(isWindows);
    const fold = (text: string) => (ignorecase ? text.toLowerCase() : text);
    const rules = obtain(compiled, ignorecase, () => ignore({ ignorecase, allowRelativePaths: true }).add(lines));
    // An instance remembers every path that it is asked about, so each question goes to a new one with the same rules.
    const ignores = (inner: string | undefined) =>
      Boolean(inner) && ignore({ allowRelativePaths: true }).add(rules).ignores(inner!);
    const inside = below(fold(base), fold(path));
    if (inside !== undefined || isAllow) return ignores(inside);
    // With no working folder, it could be any folder above the path.
    const isAnyFolder =
      base.startsWith(UNKNOWN_CWD) && [...path.matchAll(/\//g)].some(({ index }) => ignores(path.slice(index + 1)));
    return isAnyFolder || (isAnywhere && ignores(path.slice(1)));
  }

  function matchesGlob(glob: Glob, base: string, folders: Folders): boolean {
    const { named, isAtAnyDepth } = shape();
    const isDeep = isAtAnyDepth && glob.reach !== "placed";
    const start = isDeep && isAnywhere ? [] : base.split("/").filter(Boolean);
    const path = sharedPath(glob, [...start, ...(isDeep ? ["**"] : []), ...named]);
    return path !== undefined && matchesPath(path, base, folders);
  }

  const matches: PathMatcher = (file, folders) =>
    basesOf(folders, file).some(
      (base) =>
        file.paths.some((path) => matchesPath(path, base, folders)) ||
        (!isAllow && file.globs?.some((glob) => matchesGlob(glob, base, folders))),
    );
  return { literal, matches };
}

/** The segments that a pattern names, and whether any folders may stand before them. */
function shapeOf(gitignore: string): { named: string[]; isAtAnyDepth: boolean } {
  const segments = gitignore.split("/").filter(Boolean);
  return {
    named: segments[0] === "**" && segments.length > 1 ? segments.slice(1) : segments,
    isAtAnyDepth: !/\/./.test(gitignore) || segments[0] === "**",
  };
}

/** The longest plain text of a pattern, in lower case. */
function literalOf(gitignore: string): string {
  const pieces = gitignore.replace(/[[\\].*/s, "").split(/[^\w./-]/);
  const longest = pieces.reduce((best, piece) => (piece.length > best.length ? piece : best));
  // A slash at its end or start need not be in the path: `a/` matches the folder `a`, and `**/b` matches `b`.
  return longest.replace(/^\/+|\/+$/g, "").toLowerCase();
}

/** From a root that does not hold the file, a pattern for any depth would match while its exceptions would not. */
function otherRootsAround({ paths, globs = [] }: FileAction, { otherRoots = [] }: Folders): string[] {
  const holds = (folder: string, path: string) => below(folder.toLowerCase(), path.toLowerCase()) !== undefined;
  return otherRoots.filter(
    (folder) => paths.some((path) => holds(folder, path)) || globs.some(({ pattern }) => holds(folder, pattern)),
  );
}

/** A backslash before a character that gitignore escapes stays an escape, unless the pattern is plainly a Windows path. */
function withSlashes(pattern: string): string {
  return /^[a-z]:\\|\\[\w.]|\\\*\*/i.test(pattern) ? pattern.replaceAll("\\", "/") : pattern;
}

/** A file's path is normalised before it is matched, so `a/./b`, `a//b` and `a/x/../b` would match nothing as they are. */
function withoutDetours(pattern: string): string {
  const shorter = pattern
    .replace(/\/\.(?=\/)|(?<=[^/])\/(?=\/)/, "")
    .replace(/(?<=^|\/)(?!\.\.?\/|~\/|[a-z]:\/)[^/*!]+\/\.\.\//i, "./");
  return shorter === pattern ? pattern : withoutDetours(shorter);
}

function gitignoreOf(written: string, isFree: boolean, isAllow: boolean): string {
  // A final `.` means the folder itself, which gitignore has no spelling for, so it is dropped.
  const pattern = written.replace(/(^|\/)\.$/, "$1");
  if (pattern === "") return "*";
  if (!isFree) return `/${pattern}`;
  return !isAllow && /^[^/]+\/\*\*$/.test(pattern) ? `**/${pattern}` : pattern.replace(/^#/, "\\#");
}
