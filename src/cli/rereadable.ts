import { createReadStream, promises, statSync, writeFileSync } from "node:fs";
import { withPrivateFile } from "../io/temporary";
import { TextSource } from "../io/text-source";
import { attributed, attributedError } from "../text/input-error";

/** Whether an input is stdin or a pipe, which can be read only once. */
export function isPipe(file: string): boolean {
  return file === "-" || attributed(file, () => !statSync(file).isFile() && !statSync(file).isDirectory());
}

/** Gives the work a path that it can read twice, and the name for messages. A pipe is copied to a private file meanwhile. */
export async function withRereadable(file: string, work: (path: string, name: string) => Promise<void>): Promise<void> {
  if (!isPipe(file)) return work(file, file);
  const { name } = new TextSource(file);
  await withPrivateFile(async (copy) => {
    try {
      writeFileSync(copy, "", { mode: 0o600 });
      // A synchronous read would keep Ctrl-C waiting for as long as the pipe is open.
      await promises.writeFile(copy, file === "-" ? process.stdin : createReadStream(file), { flag: "r+" });
    } catch (error) {
      throw attributedError(name, error);
    }
    await work(copy, name);
  });
}
