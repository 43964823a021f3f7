import { InputError } from "../text/input-error";
import { printableLines } from "../text/printable";

/** Says something that is no result, on stderr. */
export function warn(message: string): void {
  process.stderr.write(`toolpact: ${printableLines(message)}\n`);
}

/** Writes results to stdout in batches, and waits for a slow reader. */
export async function print(pieces: Iterable<string>): Promise<void> {
  let batch = "";
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < 65_536) continue;
    await writeOut(batch);
    batch = "";
  }
  await writeOut(batch);
}

/** Writes to stdout, and waits until it has gone. */
function writeOut(text: string): Promise<unknown> {
  return new Promise((written) => process.stdout.write(text, written));
}

/** Says that an input can't be read, and makes the exit code 2. */
export function reportUnreadable(error: InputError): void {
  warn(error.message);
  process.exitCode = 2;
}

/** Does the work for each file. One that can't be read is reported and makes the exit code 2, and the rest go on. */
export async function forEachFile<File>(files: readonly File[], work: (file: File) => Promise<void>): Promise<void> {
  for (const file of files) {
    try {
      await work(file);
    } catch (error) {
      if (!InputError.is(error)) throw error;
      reportUnreadable(error);
    }
  }
}
