import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { attributed } from "../text/input-error";

/** A file itself, or the files below a folder whose names match, sorted. Links to folders are not followed. */
export function listFiles(path: string, names: RegExp): string[] {
  return attributed(path, () => {
    if (path === "-" || !statSync(path).isDirectory()) return [path];
    return readdirSync(path, { withFileTypes: true })
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((entry) => {
        if (entry.isDirectory())
          return ["node_modules", ".git"].includes(entry.name) ? [] : listFiles(join(path, entry.name), names);
        return names.test(entry.name) ? [join(path, entry.name)] : [];
      });
  });
}
