import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { attributed, InputError } from "../text/input-error";

/** Is told of what a search passes over. */
interface SearchListener {
  /** Gets the error of a subfolder that can't be read, which is then not thrown. */
  onUnreadable(error: InputError): void;
  /** Gets each link, which may lead to a folder. */
  onLink(path: string): void;
}

/** A file itself, or the files below a folder whose names match, sorted. Links to folders are not followed. */
export function listFiles(path: string, names: RegExp, listener?: SearchListener): string[] {
  function filesBelow(folder: string): string[] {
    try {
      return listFiles(folder, names, listener);
    } catch (error) {
      if (!listener || !InputError.is(error)) throw error;
      listener.onUnreadable(error);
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
        if (entry.isSymbolicLink()) listener?.onLink(join(path, entry.name));
        return names.test(entry.name) ? [join(path, entry.name)] : [];
      });
  });
}
