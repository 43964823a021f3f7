/** The names of OpenCode's files of settings. A later one overrides an earlier one. */
export const CONFIG_FILES = ["config.json", "opencode.json", "opencode.jsonc"];

/** A folder and each one above it, in which OpenCode looks for a project's settings. */
export function foldersUpFrom(folder: string): string[] {
  const parent = folder.replace(/[\\/][^\\/]*$/, "");
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}
