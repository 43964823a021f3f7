import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freeName } from "../io/backup";
import { destinationOf } from "../io/destination";
import { writeOutput } from "../io/write-output";

/**
 * Saves what a repair leaves out, each piece ended by a newline, beside its output, and gives the file's name. Stdout
 * or a device has no place beside it, so a temporary folder stands in.
 */
export async function saveLeftOut(pieces: readonly Buffer[], output: string): Promise<string> {
  const isFile = destinationOf(output).kind === "file";
  const path = freeName(isFile ? output : join(mkdtempSync(join(tmpdir(), "toolpact-")), "repair"), "left-out");
  const lines = pieces.flatMap((piece) => [piece, Buffer.from("\n")]);
  await writeOutput(path, lines, { mode: 0o600 });
  return path;
}
