import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { attributed, InputError } from "../text/input-error";

/**
 * A file itself, or the files below a folder whose names match, sorted. Links to folders are not followed.
 *
 * @param onUnreadable - Gets the error of a subfolder that can't be read, which is then passed over and not thrown.
 */
export function listFiles(path: string, names: RegExp, onUnreadable?: (error: InputError) => void): string[] {
  function filesBelow(folder: string): string[] {
    try {
      return listFiles(folder, names, onUnreadable);
    } catch (error) {
      if (!onUnreadable || !InputError.is(error)) throw error;
      onUnreadable(error);
      return [];
    }
  }
  return attributed(path, () => {
    if (path === "-" || !statSync(path).isDirectory()) return [path];
    return readdirSync(path, { withFileTypes: true })
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((entry) => {
        if (entry.isDirectory())
          return ["node_modules", ".git"].includes(entry.name) ? [] : filesBelow(join(path, entry.name));
        return names.test(entry.name) ? [join(path, entry.name)] : [];
      });
  });
}
