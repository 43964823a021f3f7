import { resolvePosix } from "../text/file-path";

/** Stands for the working folder where a request names none. */
export const UNKNOWN_CWD = "/\0";

/** Stands for the home folder where there is none, as in a browser. Only a path that starts with `~` is inside it. */
const UNKNOWN_HOME = "/\0home";

/** Only a path with one of these can be of Windows, or start at the home folder. */
const NEEDS_RESPELLING = /[\\:~]/;

/** Where paths start from. */
export interface Folders {
  cwd: string;
  home: string;
  /** The project's root, where the request names one. */
  project?: string;
  /** More roots for a deny or an ask. */
  otherRoots?: readonly string[];
  isWindows?: boolean;
}

/** An absolute path with forward slashes and no `.` or `..`. `C:\x` is `/c/x`, as in Claude Code's rules. */
export function normalise(path: string, { cwd, home }: Folders): string {
  if (!NEEDS_RESPELLING.test(path)) return resolvePosix(cwd, path);
  const slashed = path
    .replaceAll("\\", "/")
    .replace(/^(?:\/\/\?\/)?([a-z]):(?=\/|$)/i, (_, drive: string) => `/${drive.toLowerCase()}`);
  return resolvePosix(
    cwd,
    slashed.replace(/^~(?=\/|$)/, () => home),
  );
}

/** The part of a path below a folder: empty for the folder itself, and undefined for a path outside it. */
export function below(folder: string, path: string): string | undefined {
  const stem = folder.endsWith("/") ? folder.slice(0, -1) : folder;
  if (path === stem) return "";
  return path[stem.length] === "/" && path.startsWith(stem) ? path.slice(stem.length + 1) : undefined;
}

/** The path of a `file:` URL; undefined for any other text. */
export function pathOfFileUrl(text: string): string | undefined {
  if (!/^file:/i.test(text) || !URL.canParse(text)) return undefined;
  const path = new URL(text).pathname.replace(/^\/(?=[a-z]:)/i, "");
  try {
    return decodeURIComponent(path);
  } catch {
    // A percent sign that starts no escape is a part of the name.
    return path;
  }
}

interface Runtime {
  process?: { getBuiltinModule?(name: "os"): { homedir(): string } | undefined };
}

/** The user's home folder. The runtime is asked for it, and nothing is imported, so that this also loads in a browser. */
export function homeFolder(): string {
  return (globalThis as Runtime).process?.getBuiltinModule?.("os")?.homedir() ?? UNKNOWN_HOME;
}
