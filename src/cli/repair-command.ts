import { printable } from "../text/printable";
import { shellQuote } from "../text/shell-quote";

/** The `repair` command for a file, or for stdin as `-`, to be pasted into a POSIX shell. */
export function repairCommand(file: string, flags: readonly string[]): string {
  const target = file === "-" ? ["-", "-o", "OUT"] : [file.replace(/^-/, "./-"), "--in-place"];
  return ["toolpact", "repair", ...target, ...flags].map(visibleWord).join(" ");
}

/** A control character can be neither shown nor copied, so the shell makes a word that has one from its bytes. */
export function visibleWord(word: string): string {
  if (printable(word) === word) return shellQuote(word);
  const format = word.replace(/[^\w ./]/gu, (char) =>
    Array.from(Buffer.from(char), (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join(""),
  );
  return `"$(printf '${format}')"`;
}
