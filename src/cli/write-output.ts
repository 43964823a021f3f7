import { existsSync, statSync, writeFileSync } from "node:fs";
import { batched, replaceFile } from "../io/replace-file";
import { attributed, InputError } from "../text/input-error";
import { writeOut } from "./output";

/**
 * Writes what was made from an input to a file, whole or not at all, or to stdout for `-`. It never overwrites the
 * input, and a new file is no more readable than that.
 */
export async function writeOutput(
  output: string,
  bytes: Iterable<Buffer>,
  input: string,
  beforeKeeping = () => {},
): Promise<void> {
  if (output === "-") {
    for (const chunk of batched(bytes)) await writeOut(chunk);
    return beforeKeeping();
  }
  const [source, target] = [statSync(input), existsSync(output) ? statSync(output) : undefined];
  if (target?.ino === source.ino && target.dev === source.dev)
    throw new InputError(output, "this is the input, which is not overwritten this way");
  attributed(output, () => {
    // A device or a pipe can't be replaced by a rename.
    if (target && !target.isFile()) for (const chunk of batched(bytes)) writeFileSync(output, chunk, { flag: "a" });
    else replaceFile(output, bytes, target ?? { mode: (source.mode & 0o666) | 0o200 }, beforeKeeping);
  });
}
