import { stripVTControlCharacters } from "node:util";
import { printable } from "../text/printable";

/** Text as a reader should see it: without colour codes, and with each other control as an escape. Lines and tabs stay. */
export function plainText(text: string): string {
  const stripped = stripVTControlCharacters(text);
  // A lone carriage return redraws a progress bar, and each state of that gets a line.
  return stripped.replace(/\r\n?/g, "\n").replace(/[^\n\t]+/g, printable);
}
