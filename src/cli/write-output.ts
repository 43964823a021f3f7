import { existsSync, statSync, writeFileSync } from "node:fs";
import { batched, replaceFile } from "../io/replace-file";
import { listOf } from "../json/record";
import { attributed, InputError } from "../text/input-error";
import { writeOut } from "./output";

/**
 * Writes what was made from an input to a file, whole or not at all, or to stdout for `-`. It never overwrites an
 * input, and a new file is no more readable than any of them.
 */
export async function writeOutput(
  output: string,
  bytes: Iterable<Buffer>,
  inputs: string | readonly string[],
  beforeKeeping = () => {},
): Promise<void> {
  if (output === "-") {
    for (const chunk of batched(bytes)) await writeOut(chunk);
    return beforeKeeping();
  }
  const sources = listOf(inputs).map((input) => statSync(input));
  const target = existsSync(output) ? statSync(output) : undefined;
  const sharedMode = sources.reduce((shared, { mode }) => shared & mode, 0o666);
  if (sources.some(({ ino, dev }) => target?.ino === ino && target.dev === dev))
    throw new InputError(output, "this is the input, which is not overwritten this way");
  attributed(output, () => {
    // A device or a pipe can't be replaced by a rename.
    if (target && !target.isFile()) for (const chunk of batched(bytes)) writeFileSync(output, chunk, { flag: "a" });
    else replaceFile(output, bytes, target ?? { mode: sharedMode | 0o200 }, beforeKeeping);
  });
}
