import { existsSync, readFileSync, realpathSync } from "node:fs";
import type { Toolpact } from "../container/create-toolpact";
import { codeOf } from "../text/cause";
import { attributed, attributedError } from "../text/input-error";

/** The folder of a session, where its agent keeps that in another file. */
export function folderBeside(path: string, format: string, { agents }: Toolpact): string | undefined {
  const owner = agents.find(({ name, sessions }) => sessions && (sessions.format ?? name) === format);
  if (!owner?.sessions?.folderOf) return undefined;
  const read = (file: string) => (existsSync(file) ? attributed(file, () => readFileSync(file, "utf8")) : undefined);
  try {
    return owner.sessions.folderOf(realpathSync(path), read);
  } catch (error) {
    // A pipe has no place among other files.
    if (codeOf(error) === "ENOENT") return undefined;
    throw attributedError(path, error);
  }
}
