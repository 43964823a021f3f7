import type { InputError } from "../text/input-error";
import { printableLines } from "../text/printable";
import { clearProgress } from "./progress";

/** Says something that is no result, on stderr. */
export function warn(message: string): void {
  clearProgress();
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
  if (text !== "") clearProgress();
  return new Promise((written) => process.stdout.write(text, written));
}

/** Says that an input can't be read, and makes the exit code 2. */
export function reportUnreadable(error: InputError): void {
  warn(error.message);
  process.exitCode = 2;
}
