import { BEGIN, END, HEADERS, type Hunk } from "../../conversation/patch/patch";

// Every line of content is led by `+` or `-`. None is written as context, since some hosts would take the
// context line ` *** End Patch` for the end of the patch.

/** A patch that makes a file of these lines, in place of any that is there. */
export function writeAddition(path: string, lines: readonly string[]): string {
  return [BEGIN, `${HEADERS.add} ${path}`, ...ledBy("+", lines), END].join("\n");
}

/** A patch that replaces some lines of a file. */
export function writeUpdate(path: string, { before, after }: Hunk): string {
  return [BEGIN, `${HEADERS.update} ${path}`, "@@", ...ledBy("-", before), ...ledBy("+", after), END].join("\n");
}

function ledBy(sign: string, lines: readonly string[]): string[] {
  return lines.map((line) => sign + line);
}
