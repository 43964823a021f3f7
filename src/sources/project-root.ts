import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";

/** The nearest repository around a file's folder, or the folder that holds it, if it is a dot-folder. */
export function markedProject(fileFolder: string): string | undefined {
  const dotFolderOwner = basename(fileFolder).startsWith(".") ? dirname(fileFolder) : undefined;
  return foldersAround(fileFolder).find((folder) => folder === dotFolderOwner || isRepository(folder));
}

/**
 * The root of the repository that a host was started in, for a host that names no project.
 * Undefined if there is none, or if a policy's file belongs to a project around `cwd`, since its paths start there.
 */
export function defaultProject(cwd: string, policyFiles: readonly string[]): string | undefined {
  const around = foldersAround(cwd);
  const fileFolders = policyFiles.flatMap((file) => [dirname(file), realpathSync(dirname(file))]);
  const projects = fileFolders.map(markedProject);
  return around.some((folder) => projects.includes(folder)) ? undefined : around.find(isRepository);
}

/** A folder and those above it, the nearest first. Home and the disk's root are no projects. */
function foldersAround(start: string): string[] {
  const home = homedir();
  const folders: string[] = [];
  for (let folder = start; folder !== home && folder !== dirname(folder); folder = dirname(folder))
    folders.push(folder);
  return folders;
}

/** A worktree's `.git` is a file. An empty folder of that name, which a sandbox may leave behind, is no repository. */
function isRepository(folder: string): boolean {
  const git = join(folder, ".git");
  return existsSync(git) && (statSync(git).isFile() || existsSync(join(git, "HEAD")));
}
