import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TextSource } from "../io/text-source";
import { attributed } from "../text/input-error";

/** Whether an input is stdin or a pipe, which can be read only once. */
export function isPipe(file: string): boolean {
  return file === "-" || attributed(file, () => !statSync(file).isFile() && !statSync(file).isDirectory());
}

/** Gives the work a path that it can read twice, and the name for messages. A pipe is copied to a private file meanwhile. */
export async function withRereadable(file: string, work: (path: string, name: string) => Promise<void>): Promise<void> {
  if (!isPipe(file)) return work(file, file);
  const source = new TextSource(file);
  const folder = mkdtempSync(join(tmpdir(), "toolpact-"));
  try {
    const copy = join(folder, "input");
    writeFileSync(copy, "", { mode: 0o600 });
    for (const chunk of source.rawChunks()) attributed(copy, () => writeFileSync(copy, chunk, { flag: "a" }));
    await work(copy, source.name);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
