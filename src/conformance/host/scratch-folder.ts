import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Does some work in a new folder that holds these files, and removes the folder, even if the process exits. */
export async function inScratchFolder<T>(
  files: Record<string, string>,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  // Hosts resolve links in the paths that they print and allow.
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "toolpact-host-")));
  const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  process.on("exit", remove);
  try {
    writeFiles(folder, files);
    return await work(folder);
  } finally {
    process.off("exit", remove);
    remove();
  }
}

/** Writes files by their paths from a folder, with the folders that they need. */
export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}
