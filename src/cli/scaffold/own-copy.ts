import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { compileWildcard } from "../../text/wildcard";

/** Where a new package keeps its copy of toolpact. */
export const OWN_COPY = "vendor/toolpact";

/**
 * Copies the published files of the toolpact at `root` into a new package, which can then be installed anywhere.
 * No registry has toolpact. A link to `root` would not do: npm would run the build there, which only a clone can do,
 * and the path means nothing on another machine.
 */
export function writeOwnCopy(root: string, folder: string): void {
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as { files: string[] };
  const copy = join(folder, OWN_COPY);
  mkdirSync(copy, { recursive: true });
  for (const pattern of [...manifest.files, "LICENSE*"]) {
    const parent = dirname(pattern);
    for (const name of readdirSync(join(root, parent)).filter(compileWildcard(basename(pattern))))
      cpSync(join(root, parent, name), join(copy, parent, name), { recursive: true, dereference: true });
  }
  // npm would run the scripts of a folder that it installs, and fetch its development tools.
  const built = { ...manifest, scripts: undefined, devDependencies: undefined };
  writeFileSync(join(copy, "package.json"), JSON.stringify(built, null, 2) + "\n");
}
