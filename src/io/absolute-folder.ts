import { resolve, win32 } from "node:path";

/** A folder as an absolute path. One that is absolute already stays as it is, so that it may be one of another system. */
export function absoluteFolder(folder: string): string {
  return win32.isAbsolute(folder) ? folder : resolve(folder);
}
