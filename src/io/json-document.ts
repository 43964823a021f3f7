import type { ParseError } from "jsonc-parser";
import { causeOf } from "../text/cause";
import { InputError } from "../text/input-error";
import { isTooDeep, TOO_DEEP } from "../json/limits";
import { TextSource } from "./text-source";

/** Reads a file that is one JSON value, such as a rule pack. */
export function readJsonFile(path: string): unknown {
  const source = new TextSource(path);
  return parseDocument(source.text(), source.name);
}

/** Parses one JSON value. An error gives the line and the column. */
export function parseDocument(text: string, name: string, Failure = InputError): unknown {
  if (text.trim() === "") throw new Failure(name, "the file is empty");
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Failure(name, locate(text) ?? `not valid JSON: ${causeOf(error)}`);
  }
  if (isTooDeep(value)) throw new Failure(name, TOO_DEEP);
  return value;
}

/** V8 often gives no position. */
function locate(text: string): string | undefined {
  const { parse, printParseErrorCode } = require("jsonc-parser") as typeof import("jsonc-parser");
  const errors: ParseError[] = [];
  try {
    parse(text, errors, { disallowComments: true });
  } catch {
    return TOO_DEEP;
  }
  if (!errors[0]) return undefined;
  const before = text.slice(0, errors[0].offset).split("\n");
  const cause = printParseErrorCode(errors[0].error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  return `line ${before.length}, column ${before.at(-1)!.length + 1}: not valid JSON (${cause})`;
}
