import { shellQuote } from "../text/shell-quote";

/** A folder and each above it, the nearest first. */
export function foldersAround(folder: string): string[] {
  const names = folder.split(/[\\/]/);
  return names.map((_, index) => names.slice(0, names.length - index).join("/"));
}

/** The command that opens a file in the user's editor. */
export function editCommand(file: string): string {
  return `\${EDITOR:-vi} ${shellQuote(file)}`;
}
