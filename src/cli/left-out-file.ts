import { existsSync, mkdtempSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freeName } from "../io/replace-file";
import { attributed } from "../text/input-error";

/**
 * Saves what a repair leaves out, each piece ended by a newline, beside its output, and gives the file's name. Stdout
 * or a device has no place beside it, so a temporary folder stands in.
 */
export function saveLeftOut(pieces: readonly Buffer[], output: string): string {
  return attributed(output, () => {
    const isFile = output !== "-" && (!existsSync(output) || statSync(output).isFile());
    const path = freeName(isFile ? output : join(mkdtempSync(join(tmpdir(), "toolpact-")), "repair"), "left-out");
    const bytes = Buffer.concat(pieces.flatMap((piece) => [piece, Buffer.from("\n")]));
    writeFileSync(path, bytes, { flag: "wx", mode: 0o600, flush: true });
    return path;
  });
}
