import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, sep } from "node:path";

/**
 * The root of the repository that a host was started in, for a host that names no project.
 * Undefined if there is none, or if a policy's file belongs to a project around `cwd`, since its paths start there.
 */
export function defaultProject(cwd: string, policyFiles: readonly string[]): string | undefined {
  const around: string[] = [];
  for (let folder = cwd; folder !== homedir() && folder !== dirname(folder); folder = dirname(folder))
    around.push(folder);
  const repositories = around.filter((folder) => existsSync(join(folder, ".git")));

  function belongsHere(fileFolder: string): boolean {
    if (basename(fileFolder).startsWith(".") && around.includes(dirname(fileFolder))) return true;
    return repositories.some((root) => (fileFolder + sep).startsWith(root + sep));
  }

  const fileFolders = policyFiles.flatMap((file) => [dirname(file), realpathSync(dirname(file))]);
  return fileFolders.some(belongsHere) ? undefined : repositories[0];
}
