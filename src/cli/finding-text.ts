import { Option } from "commander";
import type { Finding } from "../repair/run-rules";
import { paint } from "../text/paint";
import { printable } from "../text/printable";

/** `--format`, for the commands that read a history. */
export function formatOption(): Option {
  return new Option("--format <name>", "the history's format; the default is told from the content");
}

/** `--target`, for the commands that judge a history. */
export function targetOption(): Option {
  return new Option("--target <provider>", "apply that provider's stricter rules; the default is told from the model");
}

/** `file: line 3: error: what is wrong [rule]` */
export function findingLine(file: string, { location, severity, message, rule }: Finding, colour: boolean): string {
  return `${printable(`${file}: ${location}`)}: ${paint(severity === "error" ? "red" : "yellow", severity, colour)}: ${printable(message)} [${rule}]\n`;
}
