// A path in a tool call belongs to the host's machine, which need not be this one, so paths are handled here as text.

const WINDOWS_ROOT = /^(?:[a-z]:[\\/]|\\\\[^\\/]+[\\/]+[^\\/]+|\\\\)/i;

/** An empty segment, a `.` or a `..`. */
const NOT_A_NAME = /\/\.{0,2}(?:\/|$)/;

/** A POSIX path as seen from an absolute folder, with no `.`, `..` or final slash. */
export function resolvePosix(folder: string, path: string): string {
  const whole = path.startsWith("/") ? path : `${folder}/${path}`;
  if (whole.startsWith("/") && !NOT_A_NAME.test(whole)) return whole;
  return `/${withoutDots(whole.split("/"), true).join("/")}`;
}

/** A relative path joined to a folder, in that folder's style: Windows or POSIX. An absolute path stays as it is. */
export function fromFolder(folder: string, path: string): string {
  const windowsRoot = WINDOWS_ROOT.exec(folder)?.[0];
  const joined = path === "" ? folder : `${folder}/${path}`;
  if (windowsRoot === undefined) {
    if (path.startsWith("/")) return path;
    return assemble(folder.startsWith("/") ? "/" : "", joined.split("/"), "/");
  }
  if (/^([a-z]:)?[\\/]/i.test(path)) return path;
  const root = `${windowsRoot.replaceAll("/", "\\").replace(/\\+$/, "")}\\`;
  return assemble(root, joined.slice(windowsRoot.length).split(/[\\/]/), "\\");
}

/** A final separator stays, since it says that the path is a folder. */
function assemble(root: string, segments: readonly string[], separator: string): string {
  const ending = segments.at(-1) === "" ? separator : "";
  const rest = withoutDots(segments, root !== "").join(separator);
  if (rest !== "") return root + rest + ending;
  return root || `.${ending}`;
}

function withoutDots(segments: readonly string[], hasRoot: boolean): string[] {
  const kept: string[] = [];
  for (const segment of segments) {
    if (segment === "" || segment === ".") continue;
    if (segment !== "..") kept.push(segment);
    else if (kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (!hasRoot) kept.push(segment);
  }
  return kept;
}
