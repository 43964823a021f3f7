import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";

/** The nearest repository around a file's folder, or the folder that holds it, if it is a dot-folder. */
export function projectOfFolder(fileFolder: string): string | undefined {
  const dotFolderOwner = basename(fileFolder).startsWith(".") ? dirname(fileFolder) : undefined;
  return foldersAround(fileFolder).find((folder) => folder === dotFolderOwner || isRepository(folder));
}

/** The root of the nearest repository that holds a folder. */
export function repositoryAround(folder: string): string | undefined {
  return foldersAround(folder).find(isRepository);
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
