import { relative } from "node:path";

/** A file's path from `folder` with no extension, such as `cli/bin`. A source file and its output have the same one. */
export function moduleName(file, folder = "src") {
  return relative(folder, file)
    .replaceAll("\\", "/")
    .replace(/\.(d\.ts|ts|js)$/, "");
}
