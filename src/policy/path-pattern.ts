import ignore from "ignore";
import { below, normalise, UNKNOWN_CWD, type Folders } from "./paths";

/** Whether a normalised path matches. */
export type PathMatcher = (path: string, folders: Folders) => boolean;

const ANCHOR = /^(\/\/|~\/|\/|[a-z]:[\\/])/i;

/** Whether a pattern starts from the working folder. */
export const isRelative = (pattern: string) => !ANCHOR.test(pattern);

/**
 * Compiles gitignore patterns with Claude Code's anchors: `//` is the root, `~/` the home, `/` the project, and all else
 * the working folder. A deny or an ask reaches further than an allow does.
 */
export function compilePaths(patterns: readonly string[], isAllow: boolean, root: string | undefined): PathMatcher {
  const exceptions = patterns.filter((pattern) => pattern.startsWith("!"));
  const matchers = patterns.flatMap((written, index): PathMatcher[] => {
    if (written.startsWith("!")) return [];
    const [, anchor = "", up = "", rest = ""] = /^(\/\/|~\/|\/|[a-z]:\/|(?:\.\/)+)?((?:\.\.\/)*)(.*)$/is.exec(
      withSlashes(written),
    )!;
    const isFree = isRelative(written) && up === "";
    const later = isFree
      ? exceptions.filter((one) => patterns.lastIndexOf(one) > index).map((one) => one.replace(/^!(\.\/)*/, "!"))
      : [];
    const [sensitive, insensitive] = [false, true].map((ignorecase) =>
      ignore({ ignorecase, allowRelativePaths: true }).add([gitignoreOf(rest, isFree, isAllow), ...later]),
    );
    const start = startOf(anchor, root);
    const isAnywhere = !isAllow && anchor === "" && isFree && /^(\*\*\/.*|[^/]*\/?)$/.test(rest);

    return [
      (path, folders) => {
        // Windows ignores case.
        const { isWindows } = folders;
        const fold = (text: string) => (isWindows ? text.toLowerCase() : text);
        const base = normalise(`./${up}`, { ...folders, cwd: normalise(start, folders) });
        const matches = (inner: string | undefined) =>
          Boolean(inner) && (isWindows ? insensitive! : sensitive!).ignores(inner!);
        const inside = below(fold(base), fold(path));
        if (inside !== undefined || isAllow) return matches(inside);
        // If the request names no working folder, the pattern could start from any folder above the path.
        const isAnyFolder =
          base.startsWith(UNKNOWN_CWD) && [...path.matchAll(/\//g)].some(({ index }) => matches(path.slice(index + 1)));
        return isAnyFolder || (isAnywhere && matches(path.slice(1)));
      },
    ];
  });
  return (path, folders) => matchers.some((matches) => matches(path, folders));
}

/** The folder that a pattern with this anchor starts from. */
function startOf(anchor: string, root: string | undefined): string {
  if (anchor === "//") return "/";
  if (anchor === "/") return root ?? ".";
  return anchor || ".";
}

/** A backslash before a character that gitignore escapes stays an escape, unless the pattern is plainly a Windows path. */
function withSlashes(pattern: string): string {
  return /^[a-z]:\\|\\[\w.]|\\\*\*/i.test(pattern) ? pattern.replaceAll("\\", "/") : pattern;
}

function gitignoreOf(written: string, isFree: boolean, isAllow: boolean): string {
  // A final `.` means the folder itself, which gitignore has no spelling for, so it is dropped.
  const pattern = written.replace(/(^|\/)\.$/, "$1");
  if (pattern === "") return "*";
  if (!isFree) return `/${pattern}`;
  return !isAllow && /^[^/]+\/\*\*$/.test(pattern) ? `**/${pattern}` : pattern.replace(/^#/, "\\#");
}
