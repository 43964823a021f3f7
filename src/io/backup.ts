import { constants, copyFileSync, linkSync, lstatSync } from "node:fs";

/** The first free name of `FILE.ENDING`, `FILE.2.ENDING` and so on. */
export function freeName(path: string, ending: string): string {
  let name = `${path}.${ending}`;
  for (let count = 2; lstatSync(name, { throwIfNoEntry: false }); count++) name = `${path}.${count}.${ending}`;
  return name;
}

/** Keeps a file under the first free name of `FILE.bak`, `FILE.2.bak` and so on, and gives that name. */
export function backUp(path: string): string {
  const backup = freeName(path, "bak");
  try {
    // A second link takes no space, and still gets what a session that has the file open writes to it.
    linkSync(path, backup);
  } catch {
    copyFileSync(path, backup, constants.COPYFILE_EXCL);
  }
  return backup;
}
