/** A path that a host gave, as Claude Code gives it: from `cwd` where it lies below that, and absolute where it does not. */
export function pathFromCwd(given: string, searched: string, cwd: string | undefined): string {
  const path = normalised(joined(cwd ?? "", joined(searched, given)));
  if (cwd === undefined) return path;
  const root = normalised(cwd).replace(/\/?$/, "/");
  return path.startsWith(root) ? path.slice(root.length) : path;
}

function joined(folder: string, path: string): string {
  const isAbsolute = /^(\/|[A-Za-z]:[\\/])/.test(path);
  return isAbsolute || folder === "" ? path : `${folder}/${path}`;
}

/** Without `.`, `..` and doubled slashes. A slash at the end stays, since it marks a folder. */
function normalised(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "" || part === ".") continue;
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else parts.push(part);
  }
  const start = path.startsWith("/") ? "/" : "";
  const end = path.endsWith("/") && parts.length > 0 ? "/" : "";
  return start + parts.join("/") + end;
}
